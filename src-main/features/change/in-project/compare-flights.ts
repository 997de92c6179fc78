import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type NewView, saveObjects } from '#main/features/detection/in-project/save-objects';
import { discard } from '#main/formats/change-files';
import { countPixels, rasterise } from '#main/raster/mask';
import type { Work } from '#main/runtime/work';
import {
  awaitDates,
  type ChangeKind,
  type ChangeSettings,
  type DateName,
  describeCompared,
  type Pair,
  SHORT_LIST,
} from '#main/shared/change/change';
import { boundsOf, centreOf } from '#main/shared/outline';
import type { Scene } from '#main/shared/scene';
import type { Outline } from '#main/shared/target';
import { wholeWindow } from '#main/shared/window';
import { counted } from '#main/shared/wording';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { compareDates } from '../compare-dates';
import type { DatePictures } from '../date-pictures';
import { type FoundChange, figuresOf } from '../list-changes';
import findViews from '../tasks/views';
import { comparisonsFolder, keyOf, listOf, picturesOf, scenesOf, storedComparisons } from './comparisons';

/** A confirmed view is a target, so a change has views only on the dates on which something is there. */
const SEEN_ON: Record<ChangeKind, DateName[]> = {
  appeared: ['after'],
  gone: ['before'],
  changed: ['after', 'before'],
};

interface SceneOutline {
  scene: Scene;
  outline: Outline;
}

/** Outlines on a date's picture, each in the compared scenes that show it best. */
async function inScenes(
  outlines: Outline[],
  { info, used }: DatePictures,
  all: Scene[],
  work: Work,
): Promise<SceneOutline[][]> {
  if (all.length === 1) return outlines.map((outline) => [{ scene: all[0], outline }]);
  const scenes = used.map((at) => all[at]);
  const found = await work.run(findViews, { grid: info, infos: scenes.map((scene) => scene.info), outlines });
  return found.map((views) => views.map(({ scene, outline }) => ({ scene: scenes[scene], outline })));
}

function viewOf(
  { scene: { id, info }, outline }: SceneOutline,
  { score, band, contrasts }: FoundChange,
  key: string,
): NewView {
  const [x, y] = centreOf(outline).map(Math.floor);
  const { width, height } = boundsOf(outline);
  const pixels = countPixels(rasterise(outline, wholeWindow(info)));
  const sizeM = info.gsd && info.gsd * Math.max(width, height);
  return {
    sceneId: id,
    search: { method: 'change', bands: null, key },
    candidate: () => ({ x, y, score, outline, pixels, sizeM, band, contrasts }),
  };
}

/** Only the files of the comparisons that stand are kept, so those that this one replaces outlast one undo. */
async function makeFolder(project: Project, key: string): Promise<string> {
  const root = comparisonsFolder(project);
  await mkdir(join(root, key), { recursive: true });
  const kept = [key, ...storedComparisons.read(project).map((one) => one.key)];
  for (const name of await readdir(root)) if (!kept.includes(name)) await discard(join(root, name));
  return join(root, key);
}

/** Compares two flights or scenes, and puts their changes in place of the untouched ones, as one edit. */
export async function compareFlights(
  project: Project,
  pair: Pair,
  settings: ChangeSettings,
  work: Work,
): Promise<string> {
  const scenes = await scenesOf(project, pair, work.stage(0, 0));
  const dates = await picturesOf(project, pair, scenes, work.stage(0, 0));
  const key = keyOf(scenes, settings);
  const request = { settings, floor: SHORT_LIST.least, folder: await makeFolder(project, key) };
  const { changes, compared, channels, level } = await compareDates(dates, request, work.stage(0, 0.97));
  const seen = await awaitDates(dates, (pictures, date) => {
    const outlines = changes.map(({ outline, later }) => (date === 'before' ? outline : later));
    return inScenes(outlines, pictures, scenes[date], work.stage(1, 1));
  });
  const datesKey = keyOf(scenes);
  const objects = changes.map((change, at) => ({
    ...figuresOf(change),
    views: SEEN_ON[change.kind].flatMap((date) =>
      seen[date][at].map((view) => viewOf(view, change, datesKey)),
    ),
  }));
  const list = listOf(pair);
  project.history.edit(
    { label: `comparing ${dates.before.name} with ${dates.after.name}`, screen: 'change' },
    () => {
      const sceneIds = new Set([...scenes.before, ...scenes.after].map(({ id }) => id));
      // A comparison that found nothing must not stand either, if a scene's import was undone meanwhile.
      for (const id of sceneIds) readScene(project, id);
      saveObjects(project, list, [...sceneIds], objects);
      const others = storedComparisons.read(project).filter((one) => listOf(one.pair) !== list);
      storedComparisons.save(project, [{ pair, settings, key, compared, channels, level }, ...others]);
    },
  );
  const count = changes.filter(({ isShortListed }) => isShortListed).length;
  return `Found ${count ? counted(count, 'change') : 'no change'} in ${describeCompared(compared)}.`;
}
