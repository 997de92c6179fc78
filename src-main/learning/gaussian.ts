import { gaussianKernels } from '#main/kernels/gaussian';
import type { Plane } from '#main/shared/raster';

/** The statistics that detectors, classifiers and grades share. Matrices are row by row. */
export interface Gaussian {
  count: number;
  mean: Float64Array;
  /** Of the sample: divided by `count − 1`. */
  covariance: Float64Array;
}

/** y = matrix · (x − origin), with a row for each output. */
export interface LinearMap {
  origin: Float64Array;
  matrix: Float64Array;
}

/** Of the pixels that are valid in every plane. */
export function fitGaussian(planes: Plane[]): Gaussian {
  const size = planes.length;
  // Sums taken from a value of the data keep a small spread exact beside a large mean.
  const origin = new Float64Array(planes.map((plane) => plane.find((value) => !Number.isNaN(value)) ?? 0));
  const products = new Float64Array((size + 1) ** 2);
  gaussianKernels.addProducts(planes, origin, products);
  const count = products[0];
  const mean = new Float64Array(size);
  const covariance = new Float64Array(size * size);
  for (let i = 0; i < size && count > 0; i++) {
    const row = (i + 1) * (size + 1);
    mean[i] = origin[i] + products[row] / count;
    for (let j = 0; j <= i && count > 1; j++) {
      const scatter = products[row + j + 1] - (products[row] * products[(j + 1) * (size + 1)]) / count;
      covariance[i * size + j] = covariance[j * size + i] = scatter / (count - 1);
    }
  }
  return { count, mean, covariance };
}

/** The statistics of both samples together (Chan, Golub and LeVeque 1979). */
export function mergeGaussians(a: Gaussian, b: Gaussian): Gaussian {
  if (a.count === 0 || b.count === 0) return a.count ? a : b;
  const size = a.mean.length;
  const count = a.count + b.count;
  const shift = b.mean.map((value, i) => value - a.mean[i]);
  const between = (at: number): number =>
    (shift[Math.floor(at / size)] * shift[at % size] * a.count * b.count) / count;
  return {
    count,
    mean: a.mean.map((value, i) => value + (shift[i] * b.count) / count),
    covariance: a.covariance.map(
      (value, at) => ((a.count - 1) * value + (b.count - 1) * b.covariance[at] + between(at)) / (count - 1),
    ),
  };
}

/** The statistics of some of the variables. */
export function marginal({ count, mean, covariance }: Gaussian, variables: number[]): Gaussian {
  const size = variables.length;
  const part = { count, mean: new Float64Array(size), covariance: new Float64Array(size * size) };
  for (let i = 0; i < size; i++) {
    part.mean[i] = mean[variables[i]];
    for (let j = 0; j < size; j++)
      part.covariance[i * size + j] = covariance[variables[i] * mean.length + variables[j]];
  }
  return part;
}

export function variances({ mean, covariance }: Gaussian): Float64Array {
  return mean.map((_, i) => covariance[i * (mean.length + 1)]);
}

/** The same with something added to each variance, which makes a covariance from few pixels invertible. */
export function withRidge(
  gaussian: Gaussian,
  added: (variance: number, variable: number) => number,
): Gaussian {
  const size = gaussian.mean.length;
  const covariance = gaussian.covariance.slice();
  for (let i = 0; i < size; i++) covariance[i * (size + 1)] += added(covariance[i * (size + 1)], i);
  return { ...gaussian, covariance };
}

/** The lower triangular projection to uncorrelated variables of unit variance. */
export function whitening({ mean, covariance }: Gaussian): LinearMap {
  const matrix = new Float64Array(covariance.length);
  gaussianKernels.whitening(covariance, mean.length, matrix);
  return { origin: mean, matrix };
}

/** The variables that a whitening leaves out, because they are constant or repeat earlier ones. */
export function dependentVariables({ origin, matrix }: LinearMap): number[] {
  return [...origin.keys()].filter((i) => matrix[i * (origin.length + 1)] === 0);
}

export function newPlanes(count: number, length: number): Plane[] {
  return Array.from({ length: count }, () => new Float32Array(length));
}

export function project(
  planes: Plane[],
  { origin, matrix }: LinearMap,
  out: Plane[] = newPlanes(matrix.length / origin.length, planes[0].length),
): Plane[] {
  gaussianKernels.project(planes, origin, matrix, out);
  return out;
}

/** |y|² at each pixel: the squared Mahalanobis distance, where the projection is a whitening. */
export function squaredNorms(
  planes: Plane[],
  { origin, matrix }: LinearMap,
  out: Plane = new Float32Array(planes[0].length),
): Plane {
  gaussianKernels.squaredNorms(planes, origin, matrix, out);
  return out;
}

/** ln |Σ|, from its whitening. Variables that were left out do not count. */
export function logDeterminant({ origin, matrix }: LinearMap): number {
  return -2 * origin.reduce((sum, _, i) => sum + Math.log(matrix[i * (origin.length + 1)] || 1), 0);
}

export function identityMatrix(size: number): Float64Array {
  return Float64Array.from({ length: size * size }, (_, at) => Number(at % (size + 1) === 0));
}
