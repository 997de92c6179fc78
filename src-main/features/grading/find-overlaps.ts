import { classKey } from '#main/analysis/grading/group-views';
import { LARGEST_ERROR } from '#main/analysis/join-views';
import type { Work } from '#main/runtime/work';
import type { AssetView, SceneOverlap } from '#main/shared/grading/asset';
import { groupBy } from '#main/shared/group-by';
import type { SourceDescription } from '#main/shared/raster';
import matchScene from './tasks/overlaps';

/** A scene is matched with this many of those before it, so that time grows only as the number of scenes does. */
const MOST_PARTNERS = 12;

/** A scene, and the earlier ones that may show the same objects. */
export interface OverlapSearch {
  sceneId: number;
  partnerIds: number[];
}

/** The scenes whose views can link only by their pictures: they share a class, and lack a good position or a link. */
export function overlapSearches(views: AssetView[]): OverlapSearch[] {
  const scenes = [...groupBy(views, ({ sceneId }) => sceneId)].map(([sceneId, own]) => {
    const classesOf = (some: AssetView[]): string[] => [
      ...new Set(some.map(({ graded }) => classKey(graded.className))),
    ];
    return {
      sceneId,
      isPlaced: (own[0].errorM ?? Infinity) <= LARGEST_ERROR,
      classes: classesOf(own),
      unlinked: classesOf(own.filter(({ linkedTo }) => linkedTo === null)),
    };
  });
  type Marked = (typeof scenes)[number];
  const wants = (a: Marked, b: Marked): boolean => a.unlinked.some((name) => b.classes.includes(name));
  return scenes.flatMap((scene, at) => {
    const partnerIds = scenes
      .slice(0, at)
      .filter((other) => !(scene.isPlaced && other.isPlaced) && (wants(scene, other) || wants(other, scene)))
      .slice(-MOST_PARTNERS)
      .map(({ sceneId }) => sceneId);
    return partnerIds.length ? [{ sceneId: scene.sceneId, partnerIds }] : [];
  });
}

export async function findOverlaps(
  { sceneId, partnerIds }: OverlapSearch,
  sourceOf: (sceneId: number) => SourceDescription,
  work: Work,
): Promise<SceneOverlap[]> {
  const transforms = await work.run(matchScene, {
    source: sourceOf(sceneId),
    partners: partnerIds.map(sourceOf),
  });
  return transforms.flatMap((transform, at) =>
    transform ? [{ from: sceneId, to: partnerIds[at], transform }] : [],
  );
}
