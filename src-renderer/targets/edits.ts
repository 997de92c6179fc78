import type { InferRequestType } from 'hono/client';
import type { Target, TargetShape } from '#main/shared/target';
import { act, engine, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { showWarning } from '../shell/notices';
import { selectTarget } from '../shell/session';
import { edit } from '../shell/undo';
import { chooseOutlines } from './choose-outlines';

export const targetsApi = engine.targets[':id'];

function post(sceneId: number, change: InferRequestType<typeof targetsApi.$post>['json']): Promise<unknown> {
  return edit(async () => {
    const [id = null] = await json(targetsApi.$post({ param: { id: String(sceneId) }, json: change }));
    if (change.save.every((target) => !('id' in target))) selectTarget(id);
  });
}

export function addTarget(sceneId: number, shape: TargetShape): Promise<unknown> {
  return post(sceneId, { remove: [], save: [{ ...shape, note: '' }] });
}

/** Sends only the fields that change, so that it cannot overwrite an edit that the screen has not seen yet. */
export function changeTarget(
  { id, sceneId }: Target,
  changes: Partial<Pick<Target, 'className' | 'note' | 'outline'>>,
): Promise<unknown> {
  return post(sceneId, { remove: [], save: [{ id, ...changes }] });
}

export function deleteTarget({ id, sceneId }: Target): Promise<unknown> {
  return post(sceneId, { remove: [id], save: [] });
}

export async function importTargets(sceneId: number): Promise<void> {
  const file = await chooseOutlines(sceneId, 'Import outlines or a label mask');
  if (!file) return;
  const imported = await edit(() =>
    json(targetsApi.import.$post({ param: { id: String(sceneId) }, json: file })),
  );
  for (const message of imported?.warnings ?? []) showWarning(message);
}

export async function exportLabelRaster(sceneId: number, name: string): Promise<void> {
  const path = await choosePath({
    title: 'Export the label raster',
    kind: 'new',
    extensions: ['tif'],
    name: `${name}_labels.tif`,
  });
  if (path) await act(() => targetsApi.raster.$post({ param: { id: String(sceneId) }, json: { path } }));
}
