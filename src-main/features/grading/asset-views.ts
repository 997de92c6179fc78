import { georeference } from '#main/raster/georeference';
import type { AssetView } from '#main/shared/grading/asset';
import type { TargetGrade } from '#main/shared/grading/grade';
import { boundsOf, centreOf } from '#main/shared/outline';
import type { Scene } from '#main/shared/scene';
import type { TargetShape, ViewMarks } from '#main/shared/target';

const FROM_LABELS: ViewMarks = { linkedTo: null, kind: null, isOwn: null, isImported: true };

/** A scene's graded targets as views from its labels, whose `targetId` is their place in the scene. */
export function viewsOf(
  scene: Pick<Scene, 'id' | 'name' | 'flight' | 'flownAt' | 'info'>,
  targets: TargetShape[],
  grades: TargetGrade[],
): AssetView[] {
  const { id: sceneId, name: sceneName, flight, flownAt: capturedAt } = scene;
  const earth = georeference(scene.info);
  return grades.map((graded, index) => {
    const { outline } = targets[index];
    const { width, height } = boundsOf(outline);
    const centre = centreOf(outline);
    return {
      ...FROM_LABELS,
      sceneId,
      sceneName,
      flight,
      capturedAt,
      targetId: index,
      number: index + 1,
      centre,
      radius: Math.hypot(width, height) / 2,
      position: earth?.toLonLat(centre) ?? null,
      errorM: earth?.errorM ?? null,
      gsd: scene.info.gsd,
      graded,
    };
  });
}
