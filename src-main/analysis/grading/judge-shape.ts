import { countPixels, type Mask, pixelIndices } from '#main/raster/mask';
import { type Grade, type GradeSettings, isHidden, isPlainlyVisible } from '#main/shared/grading/grade';
import { areaOf, growWindow, intersect, type Window } from '#main/shared/window';
import type { Surroundings } from '../visibility/surroundings';
import { absoluteGrade, FEWEST_PATCHES, usualDistances } from './calibration';
import type { GradedScene } from './graded-scene';
import type { Ground, Patch } from './ground';
import { compareWithRing, naturalPatches, type Stencil, stencilOf, type Unlikeness } from './natural-patches';
import { isDrawnAround, outstandingPart } from './outstanding-part';

export const FEWEST_TARGET_PIXELS = 5;
/** The detector picks a target out if at most this share of plain ground scores as high... */
const PICKED_OUT = 0.01;
/** ...which halves for an outline of this many pixels, since a larger one holds a high score by chance. */
const CHANCE_PIXELS = 500;

/** Some pixels, judged against their ring and against natural patches of the same shape. */
export interface Judgement {
  shape: Mask;
  stencil: Stencil;
  /** Its own copy of the pixels, which may be put down elsewhere. */
  patch: Patch;
  own: Unlikeness;
  natural: Unlikeness[];
  /** For each observer. */
  grades: Grade[];
}

/** The judgement, or the reason that there is none. */
function judgeShape(
  ground: Ground,
  shape: Mask,
  background: Window,
  { weights, seed }: GradeSettings,
): Judgement | string {
  const stencil = stencilOf(shape, ground.planes.length);
  const { x, y } = stencil.bounds;
  const found = ground.patch(stencil.inner, x, y, ground.valid, FEWEST_TARGET_PIXELS);
  if (!found) return `It has fewer than ${FEWEST_TARGET_PIXELS} pixels that are valid in every band.`;
  const patch = { ...found, values: found.values.map((values) => values.slice()) };
  const own = compareWithRing(ground, stencil, patch, x, y, 0);
  if (!own) return 'It has no valid surroundings to be compared with.';
  const natural = naturalPatches(ground, stencil, background, seed);
  if (natural.length < FEWEST_PATCHES)
    return 'The scene has too little free ground to show what is natural for a target of this size.';
  const grades = own.distances.map((distances, observer) =>
    absoluteGrade(distances, usualDistances(natural.map((other) => other.distances[observer])), weights),
  );
  return { shape, stencil, patch, own, natural, grades };
}

async function isPickedOut({ search }: GradedScene, target: Mask, level: number): Promise<boolean> {
  return (await search.rivals(target, level)) * (1 + countPixels(target) / CHANCE_PIXELS) <= PICKED_OUT;
}

/**
 * For each observer, the worse of the outline as drawn and the part that stands out. Any ground has a part that stands
 * out, so that counts only where there is a sign of an object: a poor grade, a plain part with the outline drawn round it,
 * or the detector.
 */
export async function judgeTarget(
  scene: GradedScene,
  { target, background, window, level }: Surroundings,
  settings: GradeSettings,
): Promise<Judgement[] | string> {
  const ground = await scene.ground(window, level);
  const drawn = judgeShape(ground, target, background, settings);
  if (typeof drawn === 'string') return drawn;
  const part = outstandingPart(ground, target);
  const asDrawn = drawn.grades.map(() => drawn);
  if (!part) return asDrawn;
  const isObject = !drawn.grades.every(isHidden) || (await isPickedOut(scene, target, level));
  if (!isObject && !isDrawnAround(target, part)) return asDrawn;
  const ofPart = judgeShape(ground, part, background, settings);
  if (typeof ofPart === 'string' || !(isObject || ofPart.grades.some(isPlainlyVisible))) return asDrawn;
  return drawn.grades.map(({ score }, observer) => (ofPart.grades[observer].score < score ? ofPart : drawn));
}

/** Whether any of a shape's pixels is, or touches, the scene's edge or no-data. */
function isCut(shape: Mask, { window, valid }: Ground): boolean {
  const grown = growWindow(shape.window, 1);
  if (areaOf(intersect(grown, window)) < areaOf(grown)) return true;
  return pixelIndices(shape, window).some(
    (at) => !(valid[at - 1] && valid[at + 1] && valid[at - window.width] && valid[at + window.width]),
  );
}

/** Whether a target's outline is cut, or a part that was judged. */
export async function isPartial(
  scene: GradedScene,
  { target, window, level }: Surroundings,
  judgements: Judgement[],
): Promise<boolean> {
  const ground = await scene.ground(window, level);
  return [...new Set([target, ...judgements.map(({ shape }) => shape)])].some((shape) =>
    isCut(shape, ground),
  );
}
