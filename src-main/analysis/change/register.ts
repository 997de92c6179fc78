import { fitHomography, type PointPair } from '#main/analysis/matching/fit-transform';
import type { Dates } from '#main/shared/change/change';
import { applyHomography } from '#main/shared/imagery/alignment';
import type { RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { alignOutward, coarser, levelToFit, type Window } from '#main/shared/window';
import { type FirstGuess, firstGuess } from './first-guess';
import { finerKeypointGuesses, keypointGuesses } from './keypoint-guesses';
import {
  type Mapping,
  mappingOf,
  nodesOf,
  type Registration,
  registeredSource,
  tabulate,
} from './registration';
import { agreeingShifts, CELL, commonShift, measureShifts, type Shifts, spreadShifts } from './shifts';

/** The longest side, px, at which one shift is sought, and a guess is tried. */
const SIDES = { shift: 192, trial: 640 };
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

/** Ways in which the dates may lie, the likeliest and cheapest first. Null for one that came to nothing. */
async function* guesses(
  dates: Dates<RasterSource>,
  { frame, mapping }: FirstGuess,
  step: number,
): AsyncGenerator<Mapping | null> {
  yield mapping;
  yield* keypointGuesses(dates);

  // Years apart, few spots look alike, but roads and the edges of fields still lie as they did.
  const level = levelToFit(frame, SIDES.shift);
  const window = alignOutward(coarser(frame, 2 ** level), CELL);
  const shift = await commonShift(
    throughRegistration(dates, tabulate(mapping, frame, step)),
    window,
    level,
    Math.ceil(Math.max(window.width, window.height) / 4),
  );
  if (shift) yield ([x, y]) => mapping([x + shift[0] * 2 ** level, y + shift[1] * 2 ** level]);
  yield* finerKeypointGuesses(dates);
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
    if (!mapping) continue;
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
