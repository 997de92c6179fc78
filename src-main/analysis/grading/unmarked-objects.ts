import { fitGaussian, squaredNorms, variances, whitening, withRidge } from '#main/learning/gaussian';
import { gather } from '#main/raster/mask';
import { median } from '#main/shared/median';
import type { Plane } from '#main/shared/raster';

/** In a crop this small, px, one unmarked object reaches into most natural patches or their rings. */
export const SMALL_CROP: number = 48 ** 2;
const STEPS = 4;
/** As a multiple of the median distance from the prevailing ground. */
const FAR = 3;

/**
 * The free pixels that are far from the ground that makes up most of a crop. That ground is found as for the minimum
 * covariance determinant: from the median spectrum, by fitting the nearer half of the pixels again and again.
 */
export function unmarkedObjects(planes: Plane[], free: Uint8Array): Int32Array {
  const indices = Int32Array.from(free.keys()).filter((at) => free[at]);
  if (indices.length < 4 * planes.length) return new Int32Array();
  const values = planes.map((plane) => gather(plane, indices));
  const whole = fitGaussian(values);
  const spreads = variances(whole);
  const unrelated = {
    count: whole.count,
    mean: Float64Array.from(values, median),
    covariance: whole.covariance.map(() => 0),
  };
  let squares = squaredNorms(values, whitening(withRidge(unrelated, (_, channel) => spreads[channel])));
  for (let step = 0; step < STEPS; step++) {
    const middle = median(squares);
    const nearer = fitGaussian(values.map((plane) => plane.filter((_, at) => squares[at] <= middle)));
    squares = squaredNorms(values, whitening(withRidge(nearer, (_, channel) => 1e-4 * spreads[channel])));
  }
  const limit = FAR ** 2 * median(squares);
  return indices.filter((_, at) => squares[at] > limit);
}
