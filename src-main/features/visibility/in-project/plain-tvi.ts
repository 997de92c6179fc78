import { soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import type { PerBand, TviKind } from '#main/shared/visibility/visibility';
import type { Project } from '#main/store/project';
import measurePlain from '../tasks/plain';
import { measureScene } from './scene-visibility';

/** What plain ground scores in the shape of one of a scene's targets, or in those of all. */
export async function plainTviIn(
  project: Project,
  sceneId: number,
  targetId: number | undefined,
  work: Work,
): Promise<Record<TviKind, PerBand>> {
  const { source } = await soundScene(project, sceneId, work);
  const { targets, visibility } = await measureScene(project, sceneId, work);
  const moved = targets.filter(({ id }) => targetId === undefined || id === targetId);
  return work.run(measurePlain, { source, targets, moved, ranges: visibility.ranges });
}
