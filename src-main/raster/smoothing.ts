import { scoreKernels } from '#main/kernels/scores';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';

/** How far smoothing by σ px reaches. */
export function smoothingReach(sigma: number): number {
  return Math.round(3 * sigma);
}

/** A Gaussian blur of the valid pixels, less `edgePenalty` times the share of it that fell on none. */
export function smooth(
  plane: Plane,
  { width, height }: Size,
  sigma: number,
  edgePenalty: number = 0,
  out: Plane = new Float32Array(plane.length),
): Plane {
  const reach = smoothingReach(sigma);
  const bell = Array.from({ length: 2 * reach + 1 }, (_, at) => Math.exp(-0.5 * ((at - reach) / sigma) ** 2));
  const total = bell.reduce((sum, tap) => sum + tap);
  scoreKernels.smooth(
    plane,
    width,
    height,
    Float32Array.from(bell, (tap) => tap / total),
    edgePenalty,
    out,
  );
  return out;
}

/** The mean of the valid pixels in the square within `radius` px. */
export function boxMean(plane: Plane, { width, height }: Size, radius: number, out: Plane): Plane {
  const side = 2 * radius + 1;
  scoreKernels.smooth(plane, width, height, new Float32Array(side).fill(1 / side), 0, out);
  return out;
}
