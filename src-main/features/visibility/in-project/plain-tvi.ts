import type { Work } from '#main/runtime/work';
import type { PerBand, TviKind } from '#main/shared/visibility/visibility';
import type { Project } from '#main/store/project';
import measurePlain from '../tasks/plain';
import { measureScene, rankedSource } from './scene-visibility';

/** What plain ground scores in the shape of one of a scene's targets, or in those of all. */
export async function plainTviIn(
  project: Project,
  sceneId: number,
  targetId: number | undefined,
  work: Work,
): Promise<Record<TviKind, PerBand>> {
  const { scene, targets, visibility } = await measureScene(project, sceneId, work);
  const moved = targets
    .map((target, at) => ({ ...target, ring: visibility.targets[at].spectra.ring }))
    .filter(({ id }) => targetId === undefined || id === targetId);
  return work.run(measurePlain, {
    source: rankedSource(project, scene),
    targets,
    moved,
    ranges: visibility.ranges,
  });
}
