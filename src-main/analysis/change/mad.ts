import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import {
  dependentVariables,
  type Gaussian,
  type LinearMap,
  marginal,
  squaredNorms,
  whitening,
} from '#main/learning/gaussian';
import type { Plane } from '#main/shared/raster';

/** From both dates' channels, the first date's first, to MAD variates of unit variance. */
export interface Alteration extends LinearMap {
  /** The canonical correlations, highest first. */
  correlations: number[];
}

const MOST_ROUNDS = 30;
/** The reweighting has settled when no correlation moves by more than this. */
const SETTLED = 1e-3;
/** Where the dates are the same, a variate has no variance, and rounding would pass for change. */
const LEAST_VARIANCE = 1e-4;

/** Of pixels that are all valid. */
function weightedGaussian(planes: Plane[], weights: Float32Array): Gaussian {
  const size = planes.length;
  const count = weights.reduce((sum, weight) => sum + weight, 0);
  const mean = Float64Array.from(
    planes,
    (plane) => plane.reduce((sum, value, at) => sum + weights[at] * value, 0) / count,
  );
  const covariance = new Float64Array(size * size);
  for (const [i, first] of planes.entries()) {
    for (const [j, second] of planes.slice(0, i + 1).entries()) {
      let sum = 0;
      for (let at = 0; at < weights.length; at++)
        sum += weights[at] * (first[at] - mean[i]) * (second[at] - mean[j]);
      covariance[i * size + j] = covariance[j * size + i] = sum / (count - 1);
    }
  }
  return { count, mean, covariance };
}

/**
 * Multivariate alteration detection: the differences of the canonical variates, each over its deviation √(2 (1 − ρ)).
 * They are the singular vectors of the covariance between the two dates, once each is whitened.
 */
export function fitMad(joint: Gaussian): Alteration {
  const size = joint.mean.length / 2;
  const own = [...Array(size).keys()];
  const [first, second] = [own, own.map((at) => size + at)].map((variables) => {
    const map = whitening(marginal(joint, variables));
    const dependent = dependentVariables(map);
    const rows = own.filter((row) => !dependent.includes(row));
    return Matrix.from1DArray(size, size, map.matrix).subMatrixRow(rows.length ? rows : [0]);
  });
  const between = Matrix.from1DArray(2 * size, 2 * size, joint.covariance).subMatrix(
    0,
    size - 1,
    size,
    2 * size - 1,
  );
  const svd = new SingularValueDecomposition(first.mmul(between).mmul(second.transpose()), {
    autoTranspose: true,
  });
  const correlations = svd.diagonal.slice(0, Math.min(first.rows, second.rows));
  const fromFirst = svd.leftSingularVectors.transpose().mmul(first);
  const fromSecond = svd.rightSingularVectors.transpose().mmul(second).neg();
  const matrix = correlations.flatMap((correlation, row) => {
    const deviation = Math.sqrt(Math.max(LEAST_VARIANCE, 2 * (1 - correlation)));
    return [...fromFirst.getRow(row), ...fromSecond.getRow(row)].map((weight) => weight / deviation);
  });
  return { origin: joint.mean, matrix: Float64Array.from(matrix), correlations };
}

/** P(χ² > value), from the series of the incomplete gamma function. */
export function chiSquaredTail(value: number, degrees: number): number {
  const shape = degrees / 2;
  const x = value / 2;
  if (x > 2 * shape + 30) return 0;
  let gamma = degrees % 2 ? Math.sqrt(Math.PI) : 1;
  for (let factor = shape; factor > 0; factor--) gamma *= factor;
  let below = 0;
  let term = (x ** shape * Math.exp(-x)) / gamma;
  for (let k = 1; term > 1e-12 * below; k++) {
    below += term;
    term *= x / (shape + k);
  }
  return Math.max(0, 1 - below);
}

/** Iteratively reweighted MAD (Nielsen 2007, doi 10.1109/TIP.2006.888195): each pixel counts by its chance of no change. */
export function fitReweightedMad(planes: Plane[], start: Alteration): Alteration {
  let fitted = start;
  for (let round = 1; round < MOST_ROUNDS; round++) {
    const { correlations } = fitted;
    const weights = squaredNorms(planes, fitted).map((value) => chiSquaredTail(value, correlations.length));
    const joint = weightedGaussian(planes, weights);
    if (joint.count < 10 * planes.length) break;
    fitted = fitMad(joint);
    if (fitted.correlations.every((value, at) => Math.abs(value - correlations[at]) < SETTLED)) break;
  }
  return fitted;
}
