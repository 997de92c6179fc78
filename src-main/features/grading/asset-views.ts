import { georeference } from '#main/raster/georeference';
import type { AssetView } from '#main/shared/grading/asset';
import type { TargetGrade } from '#main/shared/grading/grade';
import { centreOf } from '#main/shared/outline';
import type { Scene } from '#main/shared/scene';
import type { TargetShape } from '#main/shared/target';

/** A scene's graded targets as unlinked views, whose `targetId` is their place in the scene. */
export function viewsOf(
  scene: Pick<Scene, 'id' | 'name' | 'flight' | 'flownAt' | 'info'>,
  targets: TargetShape[],
  grades: TargetGrade[],
): AssetView[] {
  const { id: sceneId, name: sceneName, flight, flownAt: capturedAt } = scene;
  const place = georeference(scene.info);
  return grades.map((graded, index) => {
    const position = place?.toLonLat(centreOf(targets[index].outline)) ?? null;
    return {
      sceneId,
      sceneName,
      flight,
      capturedAt,
      targetId: index,
      number: index + 1,
      linkedTo: null,
      position,
      graded,
    };
  });
}
