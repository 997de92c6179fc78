import { notifications } from '@mantine/notifications';
import type { Target, TargetShape } from '#main/shared/target';
import { act, engine, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { selectTarget } from '../shell/session';
import { edit } from '../shell/undo';

export const targetsApi = engine.targets[':id'];

type Saved = TargetShape & { id?: number; note: string };

/** Replaces some of a scene's targets with others, as one edit that can be undone. */
export function replaceTargets(sceneId: number, before: Target[], after: Saved[]): Promise<unknown> {
  const post = (from: Saved[], save: Saved[]): Promise<number[]> => {
    const remove = from.flatMap(({ id }) =>
      id === undefined || save.some((kept) => kept.id === id) ? [] : id,
    );
    return json(targetsApi.$post({ param: { id: String(sceneId) }, json: { remove, save } }));
  };
  let saved = after;
  return edit({
    label: 'marking',
    async apply() {
      // New targets keep their ids through undo and redo, so that later edits still find them.
      const ids = await post(before, saved);
      saved = after.map((target, at) => ({ ...target, id: ids[at] }));
      selectTarget(ids.length === 1 ? ids[0] : null);
    },
    revert: () => post(saved, before),
  });
}

export async function importTargets(sceneId: number): Promise<void> {
  const path = await choosePath({ title: 'Import outlines or a label mask', kind: 'file' });
  const labels =
    path &&
    (await act(() => json(targetsApi.read.$post({ param: { id: String(sceneId) }, json: { path } }))));
  if (!labels) return;
  for (const message of labels.warnings) notifications.show({ color: 'yellow', message, autoClose: 12_000 });
  await replaceTargets(
    sceneId,
    [],
    labels.targets.map((target) => ({ ...target, note: target.note ?? '' })),
  );
}

export async function exportLabelRaster(sceneId: number, name: string): Promise<void> {
  const path = await choosePath({
    title: 'Export the label raster',
    kind: 'new',
    name: `${name}_labels.tif`,
  });
  if (path) await act(() => targetsApi.raster.$post({ param: { id: String(sceneId) }, json: { path } }));
}
