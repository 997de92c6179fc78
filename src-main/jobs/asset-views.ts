import type { AssetView } from '#main/model/asset';
import type { TargetGrade } from '#main/model/grade';
import type { Scene } from '#main/model/scene';
import type { TargetShape } from '#main/model/target';

/** A graded target as an unlinked view. `index` is its place among the scene's targets. */
export function viewOf(scene: Scene, _target: TargetShape, index: number, graded: TargetGrade): AssetView {
  const { id: sceneId, name: sceneName, flight, capturedAt } = scene;
  return {
    sceneId,
    sceneName,
    flight,
    capturedAt,
    targetId: index,
    number: index + 1,
    linkedTo: null,
    position: null,
    graded,
  };
}
