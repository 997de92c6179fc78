import { assembleAssets } from '#main/analysis/grading/assets';
import type { Work } from '#main/runtime/work';
import { NO_TARGETS } from '#main/scenes/marked-input';
import type { Asset, AssetView } from '#main/shared/grading/asset';
import type { GradeSettings } from '#main/shared/grading/grade';
import type { FoundScene } from '#main/shared/scene';
import type { TargetShape } from '#main/shared/target';
import { viewsOf } from './asset-views';
import grade from './tasks/grade';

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
  return {
    scenes: graded.map(({ scene, targets }) => ({ ...scene, targets })),
    views,
    assets: assembleAssets(views.flat()),
  };
}
