import { join } from 'node:path';
import type { Work } from '#main/runtime/work';
import { type Placements, placeCaptures } from '#main/scenes/placement/place-captures';
import { takenByCameras } from '#main/scenes/placement/surveys';
import { mapReadable } from '#main/scenes/preparation/flight-sample';
import type { Placement, Unplaced } from '#main/shared/flights/placement';
import { metresFrom } from '#main/shared/georeference';
import { InputError } from '#main/shared/input-error';
import { counted } from '#main/shared/wording';
import { readFlight } from '#main/store/flights';
import type { Project } from '#main/store/project';
import { findScene, type StoredScene, saveScenePixels } from '#main/store/scenes';
import { makeMiniatures } from '../make-mosaic';
import { type Move, movePlacement, similarityOf } from '../move-placement';
import { capturesOfFlight, withPlacement } from './captures';
import { showDrafts } from './drafts';
import { mosaicFolder } from './flight-map';
import { nameOutdatedMosaics } from './mosaic-scene';
import { keepMove, withMoves } from './moves';

/** Saves a step of a job's edit. */
type Step = (change: () => void) => void;

function savePlacement(project: Project, sceneId: number, placement: Placement | Unplaced): void {
  const scene = findScene(project, sceneId);
  if (scene && !scene.isRemoved) saveScenePixels(project, sceneId, withPlacement(scene, placement));
}

const UNTAGGED: Unplaced = { by: null, cause: 'its kind of file holds no GPS position' };

const isFlown = ({ clues, preparation }: StoredScene): boolean =>
  Boolean(clues.position) && !preparation.panel;

/** Makes a scene's miniature ahead of its placing, and says whether it is a capture that needs one. */
export async function drawCapture(project: Project, sceneId: number, work: Work): Promise<boolean> {
  const scene = findScene(project, sceneId);
  if (!scene || scene.info.transform || !isFlown(scene)) return false;
  // Placing tries again, and says what is wrong.
  await mapReadable([scene], work, (one, subwork) => makeMiniatures([one], mosaicFolder(project), subwork));
  return true;
}

/** Places all of a flight's captures together. Returns a sentence that says how. */
export async function placeFlight(
  project: Project,
  flightId: number,
  step: Step,
  work: Work,
): Promise<string> {
  const { heightM } = readFlight(project, flightId);
  const captures = capturesOfFlight(project, flightId).map((scene) => ({ ...scene, heightM }));
  function movedBy(placements: Placements): Map<number, Placement | Unplaced> {
    return withMoves(
      project,
      flightId,
      new Map(captures.map((one) => [one.id, placements.get(one) ?? UNTAGGED])),
    );
  }
  const options = {
    resumeFolder: join(project.cacheFolder, 'ties'),
    onDraft: (drafts: Placements) => showDrafts(project, flightId, movedBy(drafts)),
  };
  // They come first, so that the drafts have a mosaic.
  const flown = captures.filter(isFlown);
  await makeMiniatures(flown, mosaicFolder(project), work.stage(0, 0.05, 'Drawing the captures'));
  try {
    const placements = movedBy(await placeCaptures(captures, options, work.stage(0.05, 1)));
    step(() => {
      for (const [id, placement] of placements) savePlacement(project, id, placement);
      nameOutdatedMosaics(project, flightId);
    });
    const matched = [...placements.values()].filter(({ by }) => by === 'matching').length;
    return `Placed ${matched} of ${counted(flown.length, 'capture')} by matching.`;
  } finally {
    showDrafts(project, flightId, null);
  }
}

/** Places those flights of an import's scenes that have a capture which is new, as part of the import's edit. */
export async function placeImported(
  project: Project,
  sceneIds: number[],
  step: Step,
  work: Work,
): Promise<void> {
  const scenes = sceneIds.flatMap((id) => findScene(project, id) ?? []);
  const fresh = takenByCameras(scenes).filter(
    ({ info, preparation, isRemoved }) => !info.transform && !preparation.placement && !isRemoved,
  );
  const flightIds = [...new Set(fresh.map(({ flightId }) => flightId))];
  for (const [at, id] of flightIds.entries())
    await placeFlight(project, id, step, work.stage(at / flightIds.length, (at + 1) / flightIds.length));
}

/** Two spots nearer together than this, m, or that would scale a flight by more than this, are a slip of the hand. */
const LEAST_SPAN_M = 3;
const MOST_SCALING = 1.25;

/** Moves a flight's captures so that two of its spots lie where the analyst says, as one edit. */
export function moveFlight(project: Project, flightId: number, move: Move): void {
  const { name } = readFlight(project, flightId);
  const captures = capturesOfFlight(project, flightId);
  if (Math.hypot(...metresFrom(move[0].from, move[1].from)) < LEAST_SPAN_M)
    throw new InputError(
      'The two spots are too near each other. Choose them at opposite ends of the flight.',
    );
  const [along, across] = similarityOf(move, move[0].from);
  const scale = Math.hypot(along, across);
  const isScaleKnown = captures.some(({ info }) => info.gsd !== null);
  if (!(Math.abs(Math.log(scale)) < Math.log(isScaleKnown ? MOST_SCALING : 10)))
    throw new InputError(
      `That would make the flight ${scale.toFixed(1)} times its size, so the spots are not the same in both pictures. Choose them again.`,
    );
  project.history.edit({ label: `moving the flight ${name}`, screen: 'flights', itemId: flightId }, () => {
    keepMove(project, flightId, move, captures);
    for (const { id, preparation } of captures)
      if (preparation.placement?.by) savePlacement(project, id, movePlacement(preparation.placement, move));
    nameOutdatedMosaics(project, flightId);
  });
}
