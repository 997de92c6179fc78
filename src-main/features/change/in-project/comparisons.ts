import { join } from 'node:path';
import * as z from 'zod';
import {
  type CheckedScene,
  checkedScenes,
  objectOf,
  type SceneView,
  sceneViews,
} from '#main/features/detection/in-project/objects';
import { mosaicFolder } from '#main/features/flights/in-project/flight-map';
import { ResultKind } from '#main/project/results';
import { checkScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import {
  awaitDates,
  type ChangeSettings,
  type Dates,
  type LastComparison,
  mapDates,
  type Pair,
  type PairChanges,
  type Side,
} from '#main/shared/change/change';
import { groupBy } from '#main/shared/group-by';
import { InputError } from '#main/shared/input-error';
import { isEqual } from '#main/shared/merge';
import type { Scene } from '#main/shared/scene';
import { readFlight } from '#main/store/flights';
import type { Project } from '#main/store/project';
import { storedSetting } from '#main/store/settings';
import { sightingsIn } from '#main/store/sightings';
import { listViews } from '#main/store/views';
import { type DatePictures, datePictures } from '../date-pictures';
import { changeSettings, pairField } from '../settings';

const comparison = new ResultKind('change', 3);

const record = z.object({
  pair: pairField,
  settings: changeSettings,
  key: z.string().regex(/^[\w-]+$/),
  compared: z.object({ share: z.number(), hectares: z.number().nullable() }),
  channels: z.array(z.string()),
  level: z.int().min(0).max(30),
}) satisfies z.ZodType<LastComparison>;

/** The last comparison of each pair, in whichever order that was, the latest first. */
export const storedComparisons = storedSetting('comparisons', z.array(record), [], {
  label: 'comparing two flights',
  screen: 'change',
});

/** The name of a pair's list of objects. Both orders share it, since what has gone in one has appeared in the other. */
export function listOf({ before, after }: Pair): string {
  const sides = [before, after].map(({ flightId, sceneId }) => `${flightId} ${sceneId}`);
  return `changes ${sides.sort().join(' ')}`;
}

export const comparisonsFolder = (project: Project): string => join(project.cacheFolder, 'changes');

export type SideScenes = Dates<CheckedScene[]>;

/** A whole flight is its scenes without its panels' shots, and without a mosaic that was made of them. */
export function scenesOf(project: Project, pair: Pair, work: Work): Promise<SideScenes> {
  return awaitDates(pair, async ({ flightId, sceneId }) => {
    if (sceneId !== null) return [await checkScene(project, sceneId, work)];
    const all = await checkedScenes(project, flightId, work);
    const own = all.filter(({ preparation }) => !preparation.panel && !preparation.mosaicOf);
    return own.length ? own : all;
  });
}

/** Without settings it stands for the two dates alone, which is all that a reviewed change depends on. */
export function keyOf(scenes: SideScenes, settings?: ChangeSettings): string {
  const inputs = mapDates(scenes, (own) =>
    own.map(({ revision, withheld, info }) => [revision, withheld, info.placement, info.transform, info.gsd]),
  );
  return comparison.key([inputs, settings ?? null]);
}

export function nameOf(project: Project, { flightId, sceneId }: Side, [first]: Scene[]): string {
  return sceneId === null ? readFlight(project, flightId).name : first.name;
}

/** Refuses a date that has no scene, or one whose files have changed. */
export function picturesOf(
  project: Project,
  pair: Pair,
  scenes: SideScenes,
  work: Work,
): Promise<Dates<DatePictures>> {
  return awaitDates(scenes, (own, date) => {
    const name = nameOf(project, pair[date], own);
    const cause = own.length ? own.find(({ withheld }) => withheld)?.withheld : `${name}: it has no scenes.`;
    if (cause) throw new InputError(cause);
    return datePictures(name, own, mosaicFolder(project), work);
  });
}

function lastOf(project: Project, pair: Pair): LastComparison | undefined {
  return storedComparisons.read(project).find((one) => isEqual(one.pair, pair));
}

/** The last comparison of a pair and its folder. It fails unless that is current. */
export function currentComparison(
  project: Project,
  pair: Pair,
  scenes: SideScenes,
): LastComparison & { folder: string } {
  const last = lastOf(project, pair);
  if (!last || last.key !== keyOf(scenes, last.settings))
    throw new InputError('These two have not been compared as they are now. Compare them first.');
  return { ...last, folder: join(comparisonsFolder(project), last.key) };
}

/**
 * A pair's changes by number, while its last comparison is current: what that found, and what was reviewed under other
 * settings. Each has its position from the comparison, not from its views.
 */
export function changesOf(project: Project, pair: Pair, scenes: SideScenes): PairChanges {
  const last = lastOf(project, pair);
  if (!last || last.key !== keyOf(scenes, last.settings))
    return { objects: [], comparison: null, isOutdated: Boolean(last) };
  const datesKey = keyOf(scenes);
  const all = new Map([...scenes.before, ...scenes.after].map((scene) => [scene.id, scene]));
  const sightings = sightingsIn(project, [...all.keys()]);
  const members = [...all.values()].flatMap((scene): SceneView[] =>
    sceneViews(
      scene,
      listViews(project, scene.id).filter(({ isRemoved, search }) => !isRemoved && search?.key === datesKey),
    ),
  );
  const objects = [...groupBy(members, ({ view }) => sightings.get(view.sightingId ?? 0))].flatMap(
    ([sighting, own]) => {
      if (sighting?.list !== listOf(pair)) return [];
      const { views, ...object } = objectOf(own, sighting);
      return {
        ...object,
        ...object.change?.place.position,
        views: views.map(({ outline, ...view }) => view),
      };
    },
  );
  return { objects: objects.sort((a, b) => a.number - b.number), comparison: last, isOutdated: false };
}
