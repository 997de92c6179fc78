import { reducePlane } from '#main/formats/planes';
import { warpKernels } from '#main/kernels/warp';
import {
  fitGaussian,
  type LinearMap,
  project,
  squaredNorms,
  variances,
  whitening,
  withRidge,
} from '#main/learning/gaussian';
import { gather } from '#main/raster/mask';
import { type Band, isThermal } from '#main/shared/band';
import type { Dates } from '#main/shared/change/change';
import { quantile } from '#main/shared/quantile';
import type { Plane } from '#main/shared/raster';
import { areaOf, type Size, sizeAtLevel } from '#main/shared/window';
import { localQuantile } from './texture';

/** How two dates' values are brought to one scale, and how they differ where nothing has changed. */
export interface Light {
  /** A channel's matched value is gain · stored + offset. It is in deviations of the ground, and 0 is darkness. */
  scales: Dates<{ gain: number; offset: number }[]>;
  /** Whitens a difference of matched values, row by row. */
  whitening: number[];
}

/** This share of the ground, that which differs least, is taken as unchanged. */
const UNCHANGED = 0.7;
const ROUNDS = 5;
/** Added to each variance of the difference: a share of their mean, and the square of a share of the ground's deviation. */
const RIDGE = 0.03;
const LEAST_NOISE = 0.03;
/** The ground's mean lies at least this many deviations above darkness. Heat has no darkness, so its light is an offset. */
const LEAST_MEAN = { reflected: 1, thermal: 20 };

export function matched(planes: Plane[], scales: Light['scales']['before']): Plane[] {
  return planes.map((plane, channel) => {
    const { gain, offset } = scales[channel];
    const out = new Float32Array(plane.length);
    for (let at = 0; at < out.length; at++) out[at] = gain * plane[at] + offset;
    return out;
  });
}

export function subtract(a: Plane, b: Plane): Plane {
  const out = new Float32Array(a.length);
  for (let at = 0; at < out.length; at++) out[at] = a[at] - b[at];
  return out;
}

export function whiteningOf({ whitening: matrix, scales }: Light): LinearMap {
  return { origin: new Float64Array(scales.before.length), matrix: Float64Array.from(matrix) };
}

export function whitened(planes: Plane[], light: Light): Plane[] {
  return project(planes, whiteningOf(light));
}

function lightOf({ before, after }: Dates<Plane[]>, bands: Band[]): Light {
  const [first, second] = [before, after].map((planes) => {
    const gaussian = fitGaussian(planes);
    return {
      mean: gaussian.mean,
      gains: variances(gaussian).map((variance) => (variance > 0 ? variance ** -0.5 : 0)),
    };
  });
  const levels = bands.map((band, at) =>
    isThermal(band)
      ? LEAST_MEAN.thermal
      : Math.max(LEAST_MEAN.reflected, 1.1 * first.mean[at] * first.gains[at]),
  );
  const scalesOf = ({ mean, gains }: typeof first): Light['scales']['before'] =>
    levels.map((level, at) => {
      // A channel that is constant on one date says nothing.
      const gain = first.gains[at] && second.gains[at] ? gains[at] : 0;
      return { gain, offset: level - gain * mean[at] };
    });
  const scales = { before: scalesOf(first), after: scalesOf(second) };
  const differences = fitGaussian(differencesOf({ before, after }, scales));
  const usual = variances(differences).reduce((sum, variance) => sum + variance) / bands.length;
  const { matrix } = whitening(withRidge(differences, () => RIDGE * usual + LEAST_NOISE ** 2));
  return { scales, whitening: [...matrix] };
}

function differencesOf({ before, after }: Dates<Plane[]>, scales: Light['scales']): Plane[] {
  const later = matched(after, scales.after);
  return matched(before, scales.before).map((plane, channel) => subtract(plane, later[channel]));
}

/** From pixels that both dates show. It is fitted again and again to those that differ least. */
export function fitLight(sample: Dates<Plane[]>, bands: Band[]): Light {
  let light = lightOf(sample, bands);
  for (let round = 1; round < ROUNDS; round++) {
    const distances = squaredNorms(differencesOf(sample, light.scales), whiteningOf(light));
    const limit = quantile(distances, UNCHANGED);
    const kept = Int32Array.from(distances.keys()).filter((at) => distances[at] <= limit);
    const [before, after] = [sample.before, sample.after].map((planes) =>
      planes.map((plane) => gather(plane, kept)),
    );
    const refitted = lightOf({ before, after }, bands);
    // On ground that is mostly one value, what differs least has no spread to go by.
    if (refitted.scales.before.some(({ gain }, at) => !gain && light.scales.before[at].gain)) break;
    light = refitted;
  }
  return light;
}

/** The surroundings of a pixel are 7 x 7 cells of 16 px, which is several times any object that is sought. */
const CELL_LEVEL = 4;
const CELLS_AROUND = 3;
export const SURROUNDINGS: number = (CELLS_AROUND + 1) * 2 ** CELL_LEVEL;

export const cellMeans = (plane: Plane, size: Size): Plane => reducePlane(plane, size, CELL_LEVEL);

/** At each pixel, a quantile of the cells around it. */
export function usualAround(cells: Plane, size: Size, share: number): Plane {
  const coarse = sizeAtLevel(size, CELL_LEVEL);
  const out = new Float32Array(areaOf(size));
  const factor = 2 ** -CELL_LEVEL;
  const toCells = Float64Array.of(factor, 0, (factor - 1) / 2, 0, factor, (factor - 1) / 2, 0, 0, 1);
  const usual = localQuantile(cells, coarse, CELLS_AROUND, share);
  warpKernels.resample(usual, coarse.width, coarse.height, toCells, size.width, size.height, out);
  return out;
}

/** A cloud's shadow is within this factor of full sun. */
const MOST_GAIN = 8;

/** A channel of the second date, in the light that lay on the first around each pixel. `difference` is first less second. */
export function relit(after: Plane, difference: Plane, size: Size): Plane {
  const means = cellMeans(after, size);
  const ratios = cellMeans(difference, size).map((mean, cell) =>
    Math.min(MOST_GAIN, Math.max(1 / MOST_GAIN, 1 + mean / means[cell])),
  );
  const out = usualAround(ratios, size, 0.5);
  for (let at = 0; at < out.length; at++) out[at] *= after[at];
  return out;
}
