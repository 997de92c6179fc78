import type { AssetView } from '#main/model/asset';
import type { TargetGrade } from '#main/model/grade';
import { centreOf } from '#main/model/outline';
import type { Scene } from '#main/model/scene';
import type { TargetShape } from '#main/model/target';
import { georeference } from '#main/raster/georeference';

/** A scene's graded targets as unlinked views, whose `targetId` is their place in the scene. */
export function viewsOf(scene: Scene, targets: TargetShape[], grades: TargetGrade[]): AssetView[] {
  const { id: sceneId, name: sceneName, flight, capturedAt } = scene;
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
