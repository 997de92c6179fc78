import { exposureKernels } from '#main/kernels/exposure';
import type { ValueRange } from '#main/shared/band';
import { CONTEXT_NAMES } from '#main/shared/prediction/prediction';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';

/** About the size of a small target at 10 cm, px. */
const SQUARE_SIDE = 16;

/** What a band shows without labels: its mean and spread, and the highest and the mean TVI of its 16 px squares. */
export type BandLook = number[];
const PEAK = 2;

/** Null where no pixel is valid. */
export function bandLook(plane: Plane, { width, height }: Size, [low, high]: ValueRange): BandLook | null {
  const look = new Float64Array(4);
  return exposureKernels.describeBand(plane, width, height, low, high, SQUARE_SIDE, look) ? [...look] : null;
}

/** What the ranking forest sees: the context state, then each band's look with its share of the highest peak. */
export function richContext(context: number[], looks: BandLook[]): number[] {
  const highest = Math.max(...looks.map((look) => look[PEAK]));
  return [...context, ...looks.flatMap((look) => [...look, highest > 0 ? look[PEAK] / highest : 0])];
}

export function richContextLength(bandCount: number): number {
  return CONTEXT_NAMES.length + 5 * bandCount;
}
