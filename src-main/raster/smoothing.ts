import { scoreKernels } from '#main/kernels/scores';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';

/** How far smoothing by σ px reaches. */
export function smoothingReach(sigma: number): number {
  return Math.round(3 * sigma);
}

/** A Gaussian blur of the valid pixels, less `edgePenalty` times the share of it that fell on none. */
export function smooth(plane: Plane, { width, height }: Size, sigma: number, edgePenalty: number = 0): Plane {
  const reach = smoothingReach(sigma);
  const bell = Array.from({ length: 2 * reach + 1 }, (_, at) => Math.exp(-0.5 * ((at - reach) / sigma) ** 2));
  const total = bell.reduce((sum, tap) => sum + tap);
  const out = new Float32Array(plane.length);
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
