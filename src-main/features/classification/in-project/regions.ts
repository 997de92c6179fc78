import { classesNamed, classNamesOf } from '#main/analysis/classification/training-regions';
import type { LandClass, StoredRegion, TrainingRegion } from '#main/shared/classification/classification';
import type { Project } from '#main/store/project';
import { atomically } from '#main/store/project';
import { changeRegions, listRegions } from '#main/store/training-regions';

export function regionsOf(
  project: Project,
  sceneId: number,
): { regions: StoredRegion[]; classes: LandClass[] } {
  const regions = listRegions(project, sceneId);
  return { regions, classes: classesNamed(classNamesOf(regions)) };
}

/** As `changeRegions`, but it refuses more classes than a map can hold. */
export function editRegions(
  project: Project,
  sceneId: number,
  remove: number[],
  save: (TrainingRegion & { id?: number })[],
): number[] {
  return atomically(project, () => {
    const ids = changeRegions(project, sceneId, remove, save);
    regionsOf(project, sceneId);
    return ids;
  });
}
