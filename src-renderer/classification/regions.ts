import { notifications } from '@mantine/notifications';
import { useQuery } from '@tanstack/react-query';
import type { LandClass, StoredRegion, TrainingRegion } from '#main/shared/classification/classification';
import { act, engine, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { edit } from '../shell/undo';

const api = engine.regions[':id'];
const NONE = { regions: [], classes: [] };

/** Classes have their default colours. */
export function useRegions(sceneId: number): { regions: StoredRegion[]; classes: LandClass[] } {
  return (
    useQuery({
      queryKey: ['regions', sceneId],
      queryFn: () => json(api.$get({ param: { id: `${sceneId}` } })),
    }).data ?? NONE
  );
}

/** Replaces some of a scene's regions with others, as one edit that can be undone. */
export function replaceRegions(
  sceneId: number,
  before: StoredRegion[],
  after: TrainingRegion[],
): Promise<unknown> {
  const post = (remove: number[], save: TrainingRegion[]): Promise<number[]> =>
    json(api.$post({ param: { id: `${sceneId}` }, json: { remove, save } }));
  let ids: number[] = [];
  return edit({
    label: 'training regions',
    async apply() {
      // Redo gives them the same ids, so that later edits still find them.
      ids = await post(
        before.map(({ id }) => id),
        after.map((region, at) => ({ id: ids[at], ...region })),
      );
    },
    revert: () => post(ids, before),
  });
}

export async function importRegions(sceneId: number, field: string): Promise<void> {
  const path = await choosePath({ title: 'Import polygons, points or a label raster', kind: 'file' });
  const read =
    path &&
    (await act(() =>
      json(api.read.$post({ param: { id: `${sceneId}` }, json: { path, field: field.trim() || undefined } })),
    ));
  if (!read) return;
  for (const message of read.warnings) notifications.show({ color: 'yellow', message, autoClose: 12_000 });
  await replaceRegions(sceneId, [], read.regions);
}
