import { classesNamed, classNamesOf } from '#main/analysis/classification/training-regions';
import { fingerprint } from '#main/formats/fingerprint';
import {
  type LandClass,
  recoloured,
  type StoredRegion,
  type TrainingRegion,
} from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import { refuseOutside } from '#main/shared/outline';
import { counted } from '#main/shared/wording';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { addRegion, changeRegion, listRegions, removeRegion } from '#main/store/training-regions';
import { recipeOfScene } from './class-maps';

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
  const { info } = readScene(project, sceneId);
  for (const { outline } of save) refuseOutside(outline, info);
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

/** Renames a class in a scene's regions and its recipe, as one edit. Given the name of another class, it joins that. */
export function renameLandClass(project: Project, sceneId: number, from: string, to: string): void {
  const { regions, classes } = regionsOf(project, sceneId);
  const stored = recipeOfScene(project, sceneId);
  const recipe = stored.read(project);
  const [old] = recoloured(
    classes.filter(({ name }) => name === from),
    recipe.colours,
  );
  if (!old) throw new InputError(`The scene no longer has a class ${from}.`);
  const isJoining = classes.some(({ name }) => name === to);
  const { [from]: _, ...others } = recipe.colours;
  const leftOut = recipe.settings.leftOut.flatMap((name) => (name !== from ? name : isJoining ? [] : to));
  project.history.edit({ label: `renaming the class ${from}`, screen: 'classification', sceneId }, () => {
    for (const { id, className } of regions)
      if (className === from) changeRegion(project, id, { className: to });
    const colours = isJoining ? others : { ...others, [to]: old.colour };
    stored.save(project, { ...recipe, colours, settings: { ...recipe.settings, leftOut } });
  });
}
