import type { Scene } from '#main/shared/scene';
import type { Target } from '#main/shared/target';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { listTargets } from '#main/store/targets';

/** A scene of the project with its targets, as tasks take it. */
export function markedScene(project: Project, sceneId: number): Scene & { targets: Target[] } {
  return { ...readScene(project, sceneId), targets: listTargets(project, sceneId) };
}
