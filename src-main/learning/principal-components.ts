import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import type { Gaussian, LinearMap } from './gaussian';

export interface PrincipalComponents extends LinearMap {
  /** The variance of every component, kept or not, largest first. */
  variances: number[];
}

/** The first `count` components. Each is signed so that its largest weight is positive. */
export function principalComponents(
  { mean, covariance }: Gaussian,
  count: number = mean.length,
): PrincipalComponents {
  const size = mean.length;
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    Matrix.from1DArray(size, size, covariance),
    { assumeSymmetric: true },
  );
  const order = [...mean.keys()].sort((a, b) => realEigenvalues[b] - realEigenvalues[a]);
  const axes = order.slice(0, count).flatMap((component) => {
    const axis = eigenvectorMatrix.getColumn(component);
    const largest = axis.reduce((most, weight) => (Math.abs(weight) > Math.abs(most) ? weight : most));
    return axis.map((weight) => weight * Math.sign(largest));
  });
  return {
    origin: mean,
    matrix: Float64Array.from(axes),
    variances: order.map((component) => Math.max(0, realEigenvalues[component])),
  };
}
