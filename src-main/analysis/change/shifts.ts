import { changeKernels } from '#main/kernels/change';
import { readPadded } from '#main/raster/blocks';
import { smooth } from '#main/raster/smoothing';
import type { Dates } from '#main/shared/change/change';
import type { Plane, RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { areaOf, growWindow, type Size, type Window } from '#main/shared/window';
import { directionsOf, localQuantile } from './texture';

/** The side of the squares that the kernel correlates, px. A patch is the four that meet at a node. */
export const CELL = 16;
/** A patch's best shift must correlate better than any other by this much. Rows of crops and straight roads fail. */
const LEAST_LEAD = 0.045;
/** A second peak over this correlation, and over this share of the highest, shows a pattern that repeats. */
const REPEAT = { correlation: 0.15, share: 0.4 };
/** Only a copy correlates to within this share of a patch with itself. */
const COPY = 0.99;
/** A shift must be within this of its neighbours', px, and so many of the 25 nearest must be. */
const AGREEING = 1.5;
const LEAST_AGREEING = 5;

/** How far the second date lies to the right of and below the first at each node, px. NaN where that is not known. */
export interface Shifts extends Size {
  right: Plane;
  down: Plane;
}

/** For each cell of a window, the correlation of the two dates' directions at every shift within `reach`, and with itself. */
async function correlate(
  { before, after }: Dates<RasterSource>,
  window: Window,
  level: number,
  reach: number,
): Promise<{ surfaces: Float32Array; perfect: Float32Array; hasGround: (cell: number) => boolean }> {
  const wider = growWindow(window, reach);
  const still = await readPadded(before, window, level, [...before.info.bands.keys()]);
  const moving = await readPadded(after, wider, level, [...after.info.bands.keys()]);
  const columns = window.width / CELL;
  const rows = window.height / CELL;
  const surfaces = new Float32Array(columns * rows * (2 * reach + 1) ** 2);
  const directions = directionsOf(still, window);
  changeKernels.correlateCells(directions, directionsOf(moving, wider), columns, rows, reach, surfaces);
  const perfect = new Float32Array(columns * rows);
  changeKernels.correlateCells(directions, directions, columns, rows, 0, perfect);
  function hasGround(cell: number): boolean {
    const x = CELL * (cell % columns);
    const y = CELL * Math.floor(cell / columns);
    return !Number.isNaN(still[0][y * window.width + x] + moving[0][(y + reach) * wider.width + x + reach]);
  }
  return { surfaces, perfect, hasGround };
}

/** The shift at a surface's peak, to a part of a pixel. Null unless it leads all others, and lies within the search. */
function peakOf(surface: Float32Array, reach: number, leastLead: number): Point | null {
  const side = 2 * reach + 1;
  let best = 0;
  for (let at = 1; at < surface.length; at++) if (surface[at] > surface[best]) best = at;
  const column = best % side;
  const row = Math.floor(best / side);
  if (Math.max(Math.abs(column - reach), Math.abs(row - reach)) === reach) return null;
  for (let at = 0; at < surface.length; at++) {
    if (surface[at] < surface[best] - leastLead) continue;
    if (Math.max(Math.abs((at % side) - column), Math.abs(Math.floor(at / side) - row)) > 1) return null;
  }
  // The peak is a cone rather than a parabola, since directions lose their likeness within a pixel or two.
  const apex = (stride: number): number => {
    const back = surface[best - stride];
    const ahead = surface[best + stride];
    return (ahead - back) / (2 * (surface[best] - Math.min(back, ahead))) || 0;
  };
  return [column - reach + apex(1), row - reach + apex(side)];
}

/**
 * Whether a pattern that repeats also fits at a smaller shift than `peak`. The highest of its peaks is merely the one
 * that falls nearest to a whole pixel, and its neighbours would all agree on that.
 */
function repeatsNearer(surface: Float32Array, reach: number, peak: Point): boolean {
  const side = 2 * reach + 1;
  const least = Math.max(REPEAT.correlation, REPEAT.share * Math.max(...surface));
  const radius = Math.hypot(...peak) - 1;
  return surface.some(
    (correlation, at) =>
      correlation > least &&
      Math.hypot((at % side) - reach, Math.floor(at / side) - reach) < radius &&
      [1, -1, side, -side].every((stride) => correlation >= surface[at + stride]),
  );
}

/** The one shift that fits a whole window of cells best, if its correlation leads all others by `leastLead`. */
export async function commonShift(
  dates: Dates<RasterSource>,
  window: Window,
  level: number,
  reach: number,
  leastLead: number = 0,
): Promise<Point | null> {
  const { surfaces } = await correlate(dates, window, level, reach);
  const sum = new Float32Array((2 * reach + 1) ** 2);
  for (let start = 0; start < surfaces.length; start += sum.length)
    for (let at = 0; at < sum.length; at++) sum[at] += surfaces[start + at];
  return peakOf(sum, reach, (leastLead * areaOf(window)) / CELL ** 2);
}

export function unknownShifts(size: Size): Shifts {
  const unknown = new Float32Array(areaOf(size)).fill(Number.NaN);
  return { width: size.width, height: size.height, right: unknown, down: unknown.slice() };
}

/** The shifts at a window of nodes, which are `CELL` px of a level apart, and how many of them both dates show. */
export async function measureShifts(
  dates: Dates<RasterSource>,
  nodes: Window,
  level: number,
  reach: number,
): Promise<Shifts & { shown: number }> {
  const columns = nodes.width + 1;
  const window = {
    x: (nodes.x - 1) * CELL,
    y: (nodes.y - 1) * CELL,
    width: columns * CELL,
    height: (nodes.height + 1) * CELL,
  };
  const { surfaces, perfect, hasGround } = await correlate(dates, window, level, reach);
  const shifts = { ...unknownShifts(nodes), shown: 0 };
  const patch = new Float32Array((2 * reach + 1) ** 2);
  for (let node = 0; node < areaOf(nodes); node++) {
    const cell = node + Math.floor(node / nodes.width);
    if (!hasGround(cell + columns + 1)) continue;
    shifts.shown++;
    patch.fill(0);
    let most = 0;
    for (const start of [cell, cell + 1, cell + columns, cell + columns + 1]) {
      most += perfect[start] / 4;
      for (let at = 0; at < patch.length; at++) patch[at] += surfaces[start * patch.length + at] / 4;
    }
    const peak = peakOf(patch, reach, LEAST_LEAD);
    if (!peak || repeatsNearer(patch, reach, peak)) continue;
    // A copy fits at a whole shift, however lopsided its peak is.
    const isCopy = patch.some((correlation) => correlation > COPY * most);
    [shifts.right[node], shifts.down[node]] = isCopy ? peak.map(Math.round) : peak;
  }
  return shifts;
}

/** Only the shifts that their neighbours bear out. A chance match has none, and nor has a car that has moved. */
export function agreeingShifts(shifts: Shifts): Shifts {
  const { width, height, right, down } = shifts;
  const [usualRight, usualDown] = [right, down].map((plane) => localQuantile(plane, shifts, 2, 0.5));
  const kept = unknownShifts(shifts);
  for (let node = 0; node < right.length; node++) {
    const isUsual = (other: number): boolean =>
      (right[other] - usualRight[node]) ** 2 + (down[other] - usualDown[node]) ** 2 < AGREEING ** 2;
    if (!isUsual(node)) continue;
    const x = node % width;
    const y = Math.floor(node / width);
    let count = 0;
    for (let row = Math.max(0, y - 2); row < Math.min(height, y + 3); row++)
      for (let column = Math.max(0, x - 2); column < Math.min(width, x + 3); column++)
        count += Number(isUsual(row * width + column));
    if (count < LEAST_AGREEING) continue;
    kept.right[node] = right[node];
    kept.down[node] = down[node];
  }
  return kept;
}

/** σ in nodes of the near and the wide mean, and the weight that a node of no shift has in each. */
const SPREADS = [
  { sigma: 4, doubt: 0.02 },
  { sigma: 1, doubt: 0.05 },
];

/** A shift at every node: the mean of those nearby, or failing them of those further off, or failing those none. */
export function spreadShifts(shifts: Shifts): Shifts {
  const known = shifts.right.map((shift) => Number(!Number.isNaN(shift)));
  const spread = (plane: Plane): Plane =>
    SPREADS.reduce((wider: Plane, { sigma, doubt }) => {
      const weights = smooth(known, shifts, sigma);
      const sums = smooth(
        plane.map((shift) => shift || 0),
        shifts,
        sigma,
      );
      return sums.map((sum, node) => (sum + doubt * wider[node]) / (weights[node] + doubt));
    }, new Float32Array(plane.length));
  return { ...shifts, right: spread(shifts.right), down: spread(shifts.down) };
}
