import { fitHomography, type PointPair } from '#main/analysis/matching/fit-transform';
import { findKeypoints, type Keypoints } from '#main/analysis/matching/keypoints';
import { matchKeypoints } from '#main/analysis/matching/match-pictures';
import { readPadded } from '#main/raster/blocks';
import type { Dates } from '#main/shared/change/change';
import {
  applyHomography,
  compose,
  type Homography,
  scaling,
  translation,
} from '#main/shared/imagery/alignment';
import type { RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { alignOutward, coarser, levelToFit, type Window, wholeWindow } from '#main/shared/window';
import { type FirstGuess, firstGuess } from './first-guess';
import {
  type Mapping,
  mappingOf,
  nodesOf,
  type Registration,
  registeredSource,
  tabulate,
} from './registration';
import { agreeingShifts, CELL, commonShift, measureShifts, type Shifts, spreadShifts } from './shifts';
import { greyOf } from './texture';

/** The longest side, px, at which keypoints are found, one shift is sought, and a guess is tried. */
const SIDES = { keypoints: 1100, shift: 192, trial: 640 };
/** How far the patches of a trial are sought, px. */
const TRIAL_REACH = 8;
/** A guess is sound if this share of the patches that both dates show bear it out, and plainly right at the second. */
const SUPPORT = { sound: 0.06, plain: 0.4 };
const LEAST_PATCHES = 6;

/** The nodes of a registration's mesh, counted from the corner of the first date. */
export function nodeWindow({ frame, step }: Omit<Registration, 'places'>): Window {
  const { x, y, width, height } = coarser(frame, step);
  return { x, y, width: width + 1, height: height + 1 };
}

export function throughRegistration(
  { before, after }: Dates<RasterSource>,
  registration: Registration,
): Dates<RasterSource> {
  return { before, after: registeredSource(after, registration, before.info) };
}

/** The registration with the shifts that were measured through it, at the nodes of a level, taken up. */
export function shifted(
  registration: Registration,
  shifts: Shifts,
  frame: Window,
  level: number,
): Registration {
  const mapping = mappingOf(registration);
  const { right, down } = spreadShifts(agreeingShifts(shifts));
  const pixel = 2 ** level;
  return tabulate(
    ([x, y], node) => mapping([x + pixel * right[node], y + pixel * down[node]]),
    frame,
    CELL * pixel,
  );
}

async function keypointsOf(source: RasterSource, frame: Window): Promise<Keypoints & { toFull: Homography }> {
  const level = levelToFit(frame, SIDES.keypoints);
  const window = coarser(frame, 2 ** level);
  const planes = await readPadded(source, window, level, [...source.info.bands.keys()]);
  const toFull = compose(scaling(2 ** level), translation(window.x, window.y));
  return { ...findKeypoints({ ...window, plane: greyOf(planes) }), toFull };
}

/** Ways in which the dates may lie, the likeliest and cheapest first. */
async function* guesses(
  dates: Dates<RasterSource>,
  guess: FirstGuess,
  step: number,
): AsyncGenerator<Mapping> {
  const { frame, mapping } = guess;
  yield mapping;
  const guessed = throughRegistration(dates, tabulate(mapping, frame, step));
  const own = await keypointsOf(dates.before, frame);
  const fromFull = compose(scaling(1 / own.toFull[0]), translation(-own.toFull[2], -own.toFull[5]));
  async function byKeypoints(source: RasterSource, window: Window): Promise<Homography | null> {
    const other = await keypointsOf(source, window);
    const overlap = matchKeypoints(own, other);
    return overlap && compose(other.toFull, overlap.transform, fromFull);
  }
  const correction = guess.isByPosition && (await byKeypoints(guessed.after, frame));
  if (correction) yield (point) => mapping(applyHomography(correction, point));
  const direct = await byKeypoints(dates.after, wholeWindow(dates.after.info));
  if (direct) yield (point) => applyHomography(direct, point);

  // Years apart, few spots look alike, but roads and the edges of fields still lie as they did.
  const level = levelToFit(frame, SIDES.shift);
  const window = alignOutward(coarser(frame, 2 ** level), CELL);
  const shift = await commonShift(
    guessed,
    window,
    level,
    Math.ceil(Math.max(window.width, window.height) / 4),
  );
  if (shift) yield ([x, y]) => mapping([x + shift[0] * 2 ** level, y + shift[1] * 2 ** level]);
}

interface Trial {
  registration: Registration;
  shifts: Shifts;
  /** The nodes whose shifts agree, each with the place to which it moves. */
  pairs: PointPair[];
  support: number;
}

async function tryOut(dates: Dates<RasterSource>, registration: Registration, level: number): Promise<Trial> {
  const through = throughRegistration(dates, registration);
  const shifts = await measureShifts(through, nodeWindow(registration), level, TRIAL_REACH);
  const { right, down } = agreeingShifts(shifts);
  const pairs = nodesOf(registration).flatMap((from, node) => {
    const to: Point = [from[0] + right[node] * 2 ** level, from[1] + down[node] * 2 ** level];
    return Number.isNaN(right[node]) ? [] : { from, to };
  });
  return {
    registration,
    shifts,
    pairs,
    support: pairs.length < LEAST_PATCHES ? 0 : pairs.length / shifts.shown,
  };
}

/** A registration that is right to about a pixel of `level`, over `frame`. */
export interface RoughRegistration {
  registration: Registration;
  frame: Window;
  level: number;
}

/** As the files have it. */
export function registerAsGiven(dates: Dates<RasterSource>): RoughRegistration {
  const { mapping, frame } = firstGuess({ before: dates.before.info, after: dates.after.info });
  const level = levelToFit(frame, SIDES.trial);
  return { registration: tabulate(mapping, frame, CELL * 2 ** level), frame, level };
}

/** Finds how two dates lie from their overviews. Null where no guess is borne out. */
export async function registerRoughly(dates: Dates<RasterSource>): Promise<RoughRegistration | null> {
  const guess = firstGuess({ before: dates.before.info, after: dates.after.info });
  const { frame } = guess;
  const level = levelToFit(frame, SIDES.trial);
  const step = CELL * 2 ** level;
  let best: Trial | null = null;
  for await (const mapping of guesses(dates, guess, step)) {
    let trial = await tryOut(dates, tabulate(mapping, frame, step), level);
    // What the patches have in common holds also where none of them matched.
    const common = trial.support > 0 && fitHomography(trial.pairs, Math.max(frame.width, frame.height));
    if (common) {
      const straightened = tabulate((point) => mapping(applyHomography(common, point)), frame, step);
      const again = await tryOut(dates, straightened, level);
      if (again.pairs.length > 0.9 * trial.pairs.length) trial = again;
    }
    if (trial.support >= SUPPORT.sound && trial.pairs.length > (best?.pairs.length ?? 0)) best = trial;
    if (best && best.support >= SUPPORT.plain) break;
  }
  return best && { registration: shifted(best.registration, best.shifts, frame, level), frame, level };
}
