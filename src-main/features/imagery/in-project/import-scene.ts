import { basename } from 'node:path';
import { syncLabels } from '#main/features/targets/in-project/sync-labels';
import { measureScene } from '#main/features/visibility/in-project/scene-visibility';
import { isLarge } from '#main/formats/raster-limits';
import { calibratedInfo } from '#main/raster/calibrate';
import { positionCaveat } from '#main/raster/georeference';
import type { Labels } from '#main/raster/label-mask';
import type { Work } from '#main/runtime/work';
import type { Prepare } from '#main/scenes/prepare-scene';
import { fileSetOf } from '#main/scenes/source-files';
import check from '#main/scenes/tasks/check';
import readSceneLabels from '#main/scenes/tasks/labels';
import { userMessage } from '#main/shared/input-error';
import { isEqual } from '#main/shared/merge';
import type { Preparation } from '#main/shared/preparation';
import type { RasterInfo } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import { counted } from '#main/shared/wording';
import type { Project } from '#main/store/project';
import type { ScenePixels, StoredScene } from '#main/store/scenes';
import { addScene, findScene, saveSceneClues } from '#main/store/scenes';
import { changeView, listViews } from '#main/store/views';
import { changePixels, withInfo } from './change-scene';
import type { IdentifiedScene, SceneMatch } from './match-scenes';
import { nearestPath } from './match-scenes';

export interface ImportedScene extends FoundScene {
  id: number;
  /** It was imported from the same place before, so a target that its labels lack has been removed. */
  isAtHome: boolean;
}

/** What the scenes of one import share. */
export interface Importing {
  project: Project;
  /** Saves a step of the import's edit. */
  step<Result>(change: () => Result): Result;
  prepare: Prepare;
  flightOf(scene: FoundScene): number;
  /** Gathers the captures whose labels lie on the Earth, and so can be read only once they are placed. */
  awaitingPlace: ImportedScene[];
}

const ownBandCount = ({ bands }: RasterInfo): number => bands.filter(({ role }) => role !== 'colour').length;

/** Other pixels at a scene's path are that scene made again only if they are as many, and of the same moment. */
function isRemade(before: StoredScene, found: FoundScene, { width, height }: RasterInfo): boolean {
  const isSameTime = before.clues.timeSource !== 'camera' || before.capturedAt === found.capturedAt;
  return isSameTime && before.info.width === width && before.info.height === height;
}

/** New pixels have their own surround, offsets and exposure. What the analyst said of the scene still holds. */
function withAnalystsChoices(usual: Preparation, before: Preparation): Preparation {
  const { bandNames, bandTable, noData, placement } = before;
  return { ...usual, bandNames, bandTable, placement, ...(noData && !noData.isSurround && { noData }) };
}

/** A scene that is imported again keeps its files that were not found, and its preparation while that still fits. */
async function pixelsOf(
  found: IdentifiedScene,
  info: RasterInfo,
  before: StoredScene | undefined,
  prepare: Prepare,
  work: Work,
): Promise<ScenePixels> {
  const { gsd: foundGsd, bandNames } = fileSetOf(found.source);
  const gsd = foundGsd ?? before?.gsd ?? null;
  let { files } = found;
  let preparation: Preparation;
  // Format 1 stretched a colour picture over the bands, and that is now kept beside them.
  const held = before?.files.filter(({ path }) => !found.beside?.includes(basename(path))) ?? [];
  if (before && files.length < held.length) {
    files = before.files.map((file) => ({
      ...file,
      content: found.files.find(({ path }) => path === file.path)?.content ?? file.content,
    }));
    preparation = before.preparation;
  } else if (before && ownBandCount(before.info) === ownBandCount(info)) {
    // Its band table and its warps go by the order of its files, which new names must not change.
    const inOrder = before.files.flatMap((file) => {
      const alike = found.files.filter(({ content }) => content === file.content).map(({ path }) => path);
      const path = nearestPath(alike, file);
      return path ? { path, role: file.role, content: file.content } : [];
    });
    preparation = before.preparation;
    if (inOrder.length === files.length) files = inOrder;
    else preparation = withAnalystsChoices(await prepare(found, work), preparation);
    if (info.orientation && preparation.isUnturned) preparation = await prepare(found, work);
    preparation = { ...preparation, ...(bandNames && { bandNames, bandTable: null }) };
  } else {
    preparation = await prepare(found, work);
    const { calibration, bandTable } = preparation;
    const pixels = { files, gsd: foundGsd, preparation };
    return bandTable
      ? withInfo(pixels, work)
      : { ...pixels, info: calibration ? calibratedInfo(info, calibration) : info };
  }
  return withInfo({ files, gsd, preparation }, work);
}

function takeLabels(project: Project, scene: ImportedScene, labels: Labels, work: Work): void {
  const erased = syncLabels(project, scene.id, labels, scene.isAtHome);
  if (erased)
    work.warn([`${scene.name}: removed ${counted(erased, 'target')} that its label file no longer has.`]);
}

/** Reads the labels that waited for their captures to be placed. A capture whose labels do not fit stays, without them. */
export async function importAwaitedLabels(
  { project, step, awaitingPlace }: Importing,
  work: Work,
): Promise<void> {
  await work.map(awaitingPlace, async (scene, subwork) => {
    const source = findScene(project, scene.id)?.source;
    if (!source) return;
    try {
      const labels = await subwork.run(readSceneLabels, { ...scene, source });
      step(() => findScene(project, scene.id) && takeLabels(project, scene, labels, subwork));
      subwork.warn(labels.warnings);
    } catch (error) {
      const cause = userMessage(error);
      if (cause === null) throw error;
      subwork.warn([cause]);
    }
  });
}

/** Adds one scene with its targets, or brings it up to date, whole or not at all. Returns its id. */
export async function importScene(
  { project, step, prepare, flightOf, awaitingPlace }: Importing,
  found: IdentifiedScene,
  match: SceneMatch | undefined,
  work: Work,
): Promise<number> {
  const { info, labels } = await work.stage(0, 0.2).run(check, found);
  const matched = match && findScene(project, match.id);
  const before =
    matched && (match.relation !== 'overwritten' || isRemade(matched, found, info)) ? matched : undefined;
  const pixels = await pixelsOf(found, info, before, prepare, work.stage(0.2, 0.2));
  const isOverwritten = match?.relation === 'overwritten';
  if (matched && !before)
    work.warn([
      `${found.name}: another picture has taken this scene’s place, and is added beside it. Find the old one’s files, or remove it.`,
    ]);
  const id = step(() => {
    const now = before && findScene(project, before.id);
    // What the analyst changed while the files were being read stands.
    if (now && isEqual(now.preparation, before.preparation)) changePixels(project, now, pixels);
    if (now && found.clues.capturedAt && (isOverwritten || !now.capturedAt))
      saveSceneClues(project, now.id, found.clues);
    // What was rejected in the old pixels must not hide a find in the new.
    for (const view of now && isOverwritten ? listViews(project, now.id) : [])
      if (view.verdict === 'rejected') changeView(project, view.id, { isRemoved: true });
    const id = now?.id ?? addScene(project, { ...found, ...pixels, flightId: flightOf(found) });
    const isLabelled =
      found.files.length === pixels.files.length &&
      (found.labelsPath || found.targets) &&
      !('isUnread' in labels);
    const isAtHome = now?.path === pixels.files[0].path;
    if (isLabelled) takeLabels(project, { ...found, id, isAtHome }, labels, work);
    if ('awaitsPlace' in labels && labels.awaitsPlace) awaitingPlace.push({ ...found, id, isAtHome });
    return id;
  });
  const caveat = positionCaveat(info);
  work.warn([...labels.warnings, ...(caveat ? [`${found.name}: ${caveat}`] : [])]);
  // A large scene's first picture does not wait for a pass over all its pixels, nor a card for captures with nothing to measure.
  if (!isLarge(info) && labels.targets.length > 0 && findScene(project, id))
    await measureScene(project, id, work.stage(0.2, 1));
  return id;
}
