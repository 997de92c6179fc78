import { useQuery } from '@tanstack/react-query';
import type { LandClass, StoredRegion, TrainingRegion } from '#main/shared/classification/classification';
import { act, engine, json } from '../shell/api';
import { showWarning } from '../shell/notices';
import { edit } from '../shell/undo';
import { chooseOutlines } from '../targets/choose-outlines';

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

/** Replaces some of a scene's regions with others. One of those that has an id is changed, and not replaced. */
export function replaceRegions(
  sceneId: number,
  before: StoredRegion[],
  after: (TrainingRegion & { id?: number })[],
): Promise<unknown> {
  const kept = new Set(after.map(({ id }) => id));
  const remove = before.map(({ id }) => id).filter((id) => !kept.has(id));
  const earlier = new Map(before.map((region) => [region.id, region]));
  const save = after.map(({ id = 0, className, outline }) => {
    const old = earlier.get(id);
    if (!old) return { className, outline };
    return {
      id,
      ...(className !== old.className && { className }),
      ...(outline !== old.outline && { outline }),
    };
  });
  return edit(() => api.$post({ param: { id: `${sceneId}` }, json: { remove, save } }));
}

export async function importRegions(sceneId: number): Promise<void> {
  const file = await chooseOutlines(sceneId, 'Import polygons, points or a label raster');
  const read = file && (await act(() => json(api.read.$post({ param: { id: `${sceneId}` }, json: file }))));
  if (!read) return;
  for (const message of read.warnings) showWarning(message);
  await replaceRegions(sceneId, [], read.regions);
}

export function renameClass(sceneId: number, from: string, to: string): Promise<unknown> {
  return edit(() => api.class.$put({ param: { id: `${sceneId}` }, json: { from, to } }));
}
