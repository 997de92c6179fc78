import { classesNamed, classNamesOf } from '#main/analysis/classification/training-regions';
import { fingerprint } from '#main/formats/fingerprint';
import type { LandClass, StoredRegion, TrainingRegion } from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import { counted } from '#main/shared/wording';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { addRegion, changeRegion, listRegions, removeRegion } from '#main/store/training-regions';

export function regionsOf(
  project: Project,
  sceneId: number,
): { regions: StoredRegion[]; classes: LandClass[] } {
  const regions = listRegions(project, sceneId);
  return { regions, classes: classesNamed(classNamesOf(regions)) };
}

/**
 * Removes some regions and saves others, all or none, and returns the ids of those saved. Of one that has an id, only
 * the given fields change. One that the scene has already is not added again.
 */
export function editRegions(
  project: Project,
  sceneId: number,
  remove: number[],
  save: (TrainingRegion | (Partial<TrainingRegion> & { id: number }))[],
): number[] {
  readScene(project, sceneId);
  const printOf = ({ className, outline }: TrainingRegion): string => fingerprint([className, outline]);
  const label = save.length
    ? counted(save.length, 'training region')
    : `removing ${counted(remove.length, 'training region')}`;
  return project.history.edit({ label, screen: 'classification', sceneId }, () => {
    const own = new Map(listRegions(project, sceneId).map((region) => [region.id, region]));
    for (const id of remove) if (own.delete(id)) removeRegion(project, id);
    const known = new Map([...own.values()].map((region) => [printOf(region), region.id]));
    const ids = save.map((region) => {
      if (!('id' in region)) {
        const id = known.get(printOf(region)) ?? addRegion(project, sceneId, region);
        known.set(printOf(region), id);
        return id;
      }
      if (!own.has(region.id)) throw new InputError('That region is no longer in the scene.');
      changeRegion(project, region.id, region);
      return region.id;
    });
    // This refuses more classes than a map can hold.
    regionsOf(project, sceneId);
    return ids;
  });
}
