import { localRxKernels } from '#main/kernels/local-rx';
import { scoreKernels } from '#main/kernels/scores';
import {
  type Gaussian,
  identityMatrix,
  type LinearMap,
  project,
  squaredNorms,
  whitening,
} from '#main/learning/gaussian';
import { InputError } from '#main/shared/input-error';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';

/** Keeps a ring of constant pixels invertible, as a share of the scene's variance. */
const RIDGE = 1e-7;

/** Local RX between two windows, whose sides are odd numbers of pixels. `features` whitens the bands. */
export function localRx(
  planes: Plane[],
  { width, height }: Size,
  features: LinearMap,
  [inner, outer]: [number, number],
): Plane {
  const scores = new Float32Array(width * height);
  const weights = new Uint8Array(scores.length).fill(1);
  localRxKernels.localRx(
    project(planes, features),
    weights,
    width,
    height,
    1,
    inner >> 1,
    outer >> 1,
    RIDGE,
    scores,
  );
  return scores;
}

export interface MatchModel {
  /** The projection on the sought spectrum. */
  along: LinearMap;
  /** The space in which angles are taken; null for the matched filter, which takes none. */
  space: LinearMap | null;
  squared: boolean;
}

/**
 * With d = s − μ for the sought spectrum s:
 * the matched filter is dᵀΣ⁻¹(x − μ) / dᵀΣ⁻¹d, which is 0 for the mean and 1 for s;
 * ACE (Kraut and Scharf 1999) is the squared cosine between d and x − μ once whitened;
 * the spectral angle is given as the cosine between s and x, so that higher is more alike.
 */
export function fitMatch(method: 'sam' | 'mf' | 'ace', statistics: Gaussian, sought: number[]): MatchModel {
  const size = sought.length;

  const space =
    method === 'sam'
      ? { origin: new Float64Array(size), matrix: identityMatrix(size) }
      : whitening(statistics);
  const { origin, matrix } = space;
  const whitened = sought.map((_, row) =>
    sought.reduce((sum, value, band) => sum + matrix[row * size + band] * (value - origin[band]), 0),
  );
  const length = Math.hypot(...whitened);
  if (!(length > 0))
    throw new InputError(
      'The sought spectrum is zero, or is the scene’s own mean, so nothing can be more like it.',
    );
  const divisor = method === 'mf' ? length ** 2 : length;
  const weights = origin.map(
    (_, band) => whitened.reduce((sum, value, row) => sum + value * matrix[row * size + band], 0) / divisor,
  );
  return {
    along: { origin, matrix: weights },
    space: method === 'mf' ? null : space,
    squared: method === 'ace',
  };
}

export function scoreMatch({ along, space, squared }: MatchModel, planes: Plane[]): Plane {
  const [scores] = project(planes, along);
  if (space) scoreKernels.cosines(scores, squaredNorms(planes, space), squared);
  return scores;
}
