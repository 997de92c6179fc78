import { soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import type { Target, TargetShape } from '#main/shared/target';
import type { Project } from '#main/store/project';
import type { StoredScene } from '#main/store/scenes';
import { listTargets } from '#main/store/views';

/** A sound scene of the project with its targets, as tasks take it. */
export async function markedScene(
  project: Project,
  sceneId: number,
  work: Work,
): Promise<StoredScene & { targets: Target[] }> {
  return { ...(await soundScene(project, sceneId, work)), targets: listTargets(project, sceneId) };
}

/** All that a result can depend on in some targets or regions. */
export function shapesOf(marked: TargetShape[]): TargetShape[] {
  return marked.map(({ className, outline }) => ({ className, outline }));
}
