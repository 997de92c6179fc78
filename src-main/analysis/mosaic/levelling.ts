import type { Band } from '#main/shared/band';
import type { Georeference } from '#main/shared/georeference';
import { median } from '#main/shared/median';
import type { Plane, RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { sizeAtLevel } from '#main/shared/window';
import { type Footprint, slantOf } from './layout';

/** A value that is seen at a slant s is multiplied by exp(logGain + slope·s + bowl·|s|²). */
export interface Levelling {
  logGain: number;
  /** These two are the flight's: ground is brighter away from the sun, and a lens darker towards its edge. */
  slope: Point;
  bowl: number;
}

/** A scene at a coarse level, with a plane for each band of the mosaic that it has. */
export interface Miniature {
  info: RasterInfo;
  place: Georeference;
  footprint: Footprint;
  level: number;
  planes: (Plane | undefined)[];
}

/** What the spots that two scenes share say, in one band. Each is the first scene's less the second's. */
export interface Contrast {
  first: number;
  second: number;
  /** The median difference of the logarithms of the values. */
  step: number;
  /** The mean differences of the slant, and of its square. */
  slant: Point;
  squared: number;
  /** The sums from which the bowl is found: how the first difference goes with the last, and the last with itself. */
  covariance: number;
  variance: number;
}

const UNLEVELLED: Levelling = { logGain: 0, slope: [0, 0], bowl: 0 };

/** Spots are tried on a grid of this many each way. */
const SPOTS = 9;
const LEAST_SPOTS = 8;
/** A spot that differs by more than this from the others has changed, or is a tree seen from two sides. */
const MOST_DEVIATION = 0.2;

/** The mean of the four pixels nearest to a point of the full picture; NaN at the edge. */
function valueAt({ info, level }: Miniature, plane: Plane, pixel: Point): number {
  const { width, height } = sizeAtLevel(info, level);
  const x = Math.round(pixel[0] / 2 ** level);
  const y = Math.round(pixel[1] / 2 ** level);
  if (!(x >= 1 && y >= 1 && x < width && y < height)) return Number.NaN;
  const at = y * width + x;
  return (plane[at] + plane[at - 1] + plane[at - width] + plane[at - width - 1]) / 4;
}

/** Gives the function that compares a scene with another in each band. `onGrid` is the mosaic's place. */
export function comparer(
  a: Miniature,
  onGrid: Georeference,
): (b: Miniature) => (Omit<Contrast, 'first' | 'second'> | null)[] {
  const spots = Array.from({ length: SPOTS ** 2 }, (_, at) => {
    const pixel: Point = [
      (((at % SPOTS) + 0.5) * a.info.width) / SPOTS,
      ((Math.floor(at / SPOTS) + 0.5) * a.info.height) / SPOTS,
    ];
    const lonLat = a.place.toLonLat(pixel);
    return { pixel, lonLat, spot: onGrid.fromLonLat(lonLat) };
  });
  return (b) => {
    const shared = spots.map(({ pixel, lonLat, spot }) => {
      const one = slantOf(a.footprint, spot);
      const other = slantOf(b.footprint, spot);
      const squared = one[0] ** 2 + one[1] ** 2 - other[0] ** 2 - other[1] ** 2;
      return {
        pixel,
        there: b.place.fromLonLat(lonLat),
        right: one[0] - other[0],
        down: one[1] - other[1],
        squared,
      };
    });
    return a.planes.map((plane, band) => {
      const otherPlane = b.planes[band];
      if (!plane || !otherPlane) return null;
      const steps = shared.map(
        ({ pixel, there }) => Math.log(valueAt(a, plane, pixel)) - Math.log(valueAt(b, otherPlane, there)),
      );
      const valid = [...steps.keys()].filter((at) => Number.isFinite(steps[at]));
      if (valid.length < LEAST_SPOTS) return null;
      const meanOf = (term: (at: number) => number): number =>
        valid.reduce((sum, at) => sum + term(at), 0) / valid.length;
      const step = median(valid.map((at) => steps[at]));
      const squared = meanOf((at) => shared[at].squared);
      const deviation = (at: number): number =>
        Math.max(-MOST_DEVIATION, Math.min(MOST_DEVIATION, steps[at] - step));
      return {
        step,
        slant: [meanOf((at) => shared[at].right), meanOf((at) => shared[at].down)],
        squared,
        covariance: meanOf((at) => deviation(at) * (shared[at].squared - squared)),
        variance: meanOf((at) => (shared[at].squared - squared) ** 2),
      };
    });
  };
}

/** How hard a scene's gain is held to 1, against 1 for each neighbour. It keeps calibrated values from drifting. */
const HOLD = { reflectance: 0.3, other: 0.05 };
/** These keep a few overlaps, or a cloud over one side of a small flight, from giving it a slope or a bowl. */
const RIDGES = { slope: 20, bowl: 0.02 };
const PASSES = 60;

/** The levelling of each of `count` scenes in one band. Only raw captures have a slope and a bowl. */
export function levelBand({ unit }: Band, count: number, contrasts: Contrast[], isRaw: boolean): Levelling[] {
  // Degrees Celsius have no ratios.
  if (unit === 'celsius') return new Array(count).fill(UNLEVELLED);
  const sumOf = (term: (contrast: Contrast) => number): number =>
    contrasts.reduce((sum, one) => sum + term(one), 0);
  const bowl = isRaw ? -sumOf((one) => one.covariance) / (RIDGES.bowl + sumOf((one) => one.variance)) : 0;
  // What is the same from every capture to the next would otherwise add up across the flight.
  const [right, down] = [0, 1].map((axis) => RIDGES.slope + sumOf(({ slant }) => slant[axis] ** 2));
  const mixed = sumOf(({ slant }) => slant[0] * slant[1]);
  const [toRight, toDown] = [0, 1].map(
    (axis) => -sumOf((one) => one.slant[axis] * (one.step + bowl * one.squared)),
  );
  const determinant = right * down - mixed ** 2;
  const slope: Point = isRaw
    ? [(down * toRight - mixed * toDown) / determinant, (right * toDown - mixed * toRight) / determinant]
    : [0, 0];

  const neighbours = Array.from({ length: count }, (): { other: number; step: number }[] => []);
  for (const { first, second, step, slant, squared } of contrasts) {
    const left = step + slope[0] * slant[0] + slope[1] * slant[1] + bowl * squared;
    neighbours[first].push({ other: second, step: left });
    neighbours[second].push({ other: first, step: -left });
  }
  const hold = unit === 'reflectance' ? HOLD.reflectance : HOLD.other;
  const logGains = new Float64Array(count);
  for (let pass = 0; pass < PASSES; pass++)
    for (const [own, around] of neighbours.entries())
      logGains[own] =
        around.reduce((sum, { other, step }) => sum + logGains[other] - step, 0) / (around.length + hold);
  const usual = logGains.reduce((sum, logGain) => sum + logGain, 0) / count;
  return Array.from(logGains, (logGain) => ({ logGain: logGain - usual, slope, bowl }));
}
