import { assembleAssets } from '#main/analysis/grading/assets';
import type { Work } from '#main/runtime/work';
import { NO_TARGETS } from '#main/scenes/marked-input';
import readSceneLabels from '#main/scenes/tasks/labels';
import type { Asset, AssetView, SceneOverlap } from '#main/shared/grading/asset';
import type { GradeSettings, Observer } from '#main/shared/grading/grade';
import type { RasterInfo } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import type { TargetShape } from '#main/shared/target';
import { viewsOf } from './asset-views';
import { findOverlaps, overlapSearches } from './find-overlaps';
import { gradeScene } from './grade-scene';

function orderWarnings(assets: Asset[], scenes: FoundScene[]): string[] {
  const unordered = new Set(
    assets
      .filter(({ isOrderUnknown }) => isOrderUnknown)
      .flatMap(({ views }) => views.map(({ flight }) => flight)),
  );
  if (unordered.size === 0) return [];
  const unsettled = scenes
    .filter(({ flight, flownAt, clues }) => unordered.has(flight) && !flownAt && clues.possibleDates.length)
    .map(
      ({ flight, clues }) =>
        `${flight}: its date may be ${clues.possibleDates.join(' or ')}. Write the year first in the folder’s name.`,
    );
  return [
    `The order of the flights ${[...unordered].join(', ')} is not known, so the worst decides each asset’s grade.`,
    ...new Set(unsettled),
  ];
}

export interface GradedImagery {
  scenes: (FoundScene & { info: RasterInfo; targets: TargetShape[] })[];
  /** Those of each scene. A view's `sceneId` is its scene's place in `scenes`. */
  views: AssetView[][];
}

/** Grades every target of some imagery. A scene that cannot be read becomes a warning. */
export async function gradeImagery(
  found: FoundScene[],
  settings: GradeSettings,
  work: Work,
): Promise<GradedImagery> {
  const graded = await work.mapSound(found, async (scene, subwork) => {
    const { info, targets, warnings } = await subwork.stage(0, 0).run(readSceneLabels, scene);
    const grades = await gradeScene({ source: scene.source, info }, targets, { settings }, subwork);
    return { scene, info, targets, grades, warnings };
  });
  const views = graded.map(({ scene, info, targets, grades, warnings }, id) => {
    const reasons = grades.flatMap((result, index) =>
      result.grade === null
        ? [`Target ${index + 1} (${result.className}) is not graded. ${result.reason}`]
        : [],
    );
    work.warn(
      [...warnings, ...reasons, ...(grades.length ? [] : [NO_TARGETS])].map(
        (note) => `${scene.name}: ${note}`,
      ),
    );
    return viewsOf({ ...scene, id, info }, targets, grades);
  });
  return { scenes: graded.map(({ scene, info, targets }) => ({ ...scene, info, targets })), views };
}

/** The assets of graded imagery, worst hidden first, and the overlaps by which their views were linked. */
export async function imageryAssets(
  { scenes, views }: GradedImagery,
  observers: Observer[],
  work: Work,
): Promise<{ assets: Asset[]; overlaps: SceneOverlap[] }> {
  const found = await work.map(overlapSearches(views.flat()), (search, subwork) =>
    findOverlaps(search, (sceneId) => scenes[sceneId].source, subwork),
  );
  const assets = assembleAssets(views.flat(), found.flat(), observers);
  work.warn(orderWarnings(assets, scenes));
  return { assets, overlaps: found.flat() };
}
