import { assembleAssets } from '#main/analysis/grading/assets';
import type { Work } from '#main/runtime/work';
import { NO_TARGETS } from '#main/scenes/marked-input';
import type { Asset, AssetView } from '#main/shared/grading/asset';
import type { GradeSettings } from '#main/shared/grading/grade';
import type { FoundScene } from '#main/shared/scene';
import type { TargetShape } from '#main/shared/target';
import { viewsOf } from './asset-views';
import grade from './tasks/grade';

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

/** Grades every target of some imagery. A view's `sceneId` is its scene's place in `scenes`. */
export async function gradeImagery(
  found: FoundScene[],
  settings: GradeSettings,
  work: Work,
): Promise<{ scenes: (FoundScene & { targets: TargetShape[] })[]; views: AssetView[][]; assets: Asset[] }> {
  const graded = await work.mapSound(found, async (scene, subwork) => ({
    scene,
    ...(await subwork.run(grade, { scene, settings })),
  }));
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
  const assets = assembleAssets(views.flat());
  work.warn(orderWarnings(assets, found));
  return {
    scenes: graded.map(({ scene, targets }) => ({ ...scene, targets })),
    views,
    assets,
  };
}
