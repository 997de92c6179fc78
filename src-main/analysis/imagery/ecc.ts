import { warpKernels } from '#main/kernels/warp';
import { fitGaussian, type Gaussian, marginal, newPlanes, whitening } from '#main/learning/gaussian';
import { applyHomography, type Homography, type Motion } from '#main/shared/imagery/alignment';
import type { Plane } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { areaOf, type Size } from '#main/shared/window';

export interface SizedPlane extends Size {
  plane: Plane;
}

export interface WarpFit {
  warp: Homography;
  correlation: number;
}

/** The entries of the matrix that each motion may change, in the kernel's order. */
const ENTRIES = [2, 5, 0, 1, 3, 4, 6, 7];
const PARAMETERS: Record<Motion, number> = { translation: 2, affine: 6, homography: 8 };
/** More pixels than this add time and no accuracy. */
const MOST_SAMPLES = 100_000;
const MOST_ITERATIONS = 25;
/** The least share of the reference that a warp must still cover. */
const LEAST_OVERLAP = 0.3;

const dot = (a: number[], b: number[]): number => a.reduce((sum, value, at) => sum + value * b[at], 0);

/** The enhanced correlation coefficient of two pictures of one size, and its maximisation (Evangelidis and Psarakis 2008). */
export class Ecc {
  private readonly moving: Plane[];
  private readonly step: number;
  private readonly room: Plane[];

  constructor(
    private readonly reference: SizedPlane,
    moving: Plane,
    freest: Motion = 'homography',
  ) {
    const { width, height } = reference;
    const gradients = newPlanes(3, moving.length);
    warpKernels.gradients(moving, width, height, gradients);
    this.moving = [moving, gradients[0], gradients[1]];
    this.step = Math.ceil(Math.sqrt(areaOf(reference) / MOST_SAMPLES));
    this.room = newPlanes(
      2 + PARAMETERS[freest],
      Math.ceil(width / this.step) * Math.ceil(height / this.step),
    );
  }

  /** −1 where the two share too little, or either is flat. */
  correlation(warp: Homography): number {
    return this.linearise(warp, 0).correlation;
  }

  /** Climbs from a warp to the nearest peak of the correlation. */
  maximise(start: Homography, motion: Motion, settledPx: number): WarpFit {
    const count = PARAMETERS[motion];
    const { width, height } = this.reference;
    const corners: Point[] = [
      [0, 0],
      [width, 0],
      [0, height],
      [width, height],
    ];
    let warp = start;
    let last = { warp: start, correlation: -1 };
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const { statistics, correlation } = this.linearise(warp, count);
      if (correlation === -1) break;
      last = { warp, correlation };
      // In the space that whitens the Jacobian G, the paper's projections on G are plain dot products.
      const { covariance } = statistics;
      const { matrix } = whitening(
        marginal(
          statistics,
          Array.from({ length: count }, (_, at) => 2 + at),
        ),
      );
      const rows = Array.from({ length: count }, (_, row) => [
        ...matrix.subarray(row * count, (row + 1) * count),
      ]);
      const [reference, warped] = [0, 1].map((picture) =>
        rows.map((row) =>
          dot(row, [...covariance.subarray(picture * (count + 2) + 2, (picture + 1) * (count + 2))]),
        ),
      );
      const lambda = (covariance[count + 3] - dot(warped, warped)) / (covariance[1] - dot(reference, warped));
      if (!(lambda > 0)) break;
      const error = reference.map((value, at) => lambda * value - warped[at]);
      warp = warp.map((value, entry) =>
        ENTRIES.slice(0, count).includes(entry)
          ? value +
            dot(
              rows.map((row) => row[ENTRIES.indexOf(entry)]),
              error,
            )
          : value,
      );
      const moves = corners.map((corner) =>
        Math.hypot(
          ...applyHomography(warp, corner).map(
            (value, axis) => value - applyHomography(last.warp, corner)[axis],
          ),
        ),
      );
      if (Math.max(...moves) < settledPx) return { warp, correlation };
    }
    return last;
  }

  private linearise(warp: Homography, parameters: number): { statistics: Gaussian; correlation: number } {
    const { plane, width, height } = this.reference;
    const planes = this.room.slice(0, 2 + parameters);
    warpKernels.linearise(plane, this.moving, width, height, new Float64Array(warp), this.step, planes);
    const statistics = fitGaussian(planes);
    const { count, covariance } = statistics;
    const correlation = covariance[1] / Math.sqrt(covariance[0] * covariance[planes.length + 1]);
    return {
      statistics,
      correlation:
        count > LEAST_OVERLAP * planes[0].length && Number.isFinite(correlation) ? correlation : -1,
    };
  }
}
