import { InputError } from '#main/shared/input-error';
import type { RasterInfo } from '#main/shared/raster';
import { areaOf, type Size } from '#main/shared/window';

const MAX_SIDE = 1_000_000;
const MAX_PIXELS = 20e9;
const MAX_BANDS = 4096;

/** Refuses a header that is senseless or beyond the limits, before anything is allocated for it. */
export function checkRasterSize(path: string, size: Size, bandCount: number): void {
  const claim = `${size.width} x ${size.height} px in ${bandCount} bands`;
  if (![size.width, size.height, bandCount].every((count) => Number.isInteger(count) && count > 0)) {
    throw new InputError(`${path}: the header is damaged. It claims ${claim}.`);
  }
  if (Math.max(size.width, size.height) > MAX_SIDE || areaOf(size) > MAX_PIXELS || bandCount > MAX_BANDS) {
    throw new InputError(
      `${path}: ${claim} is beyond the limits of ${MAX_SIDE.toLocaleString('en')} px a side, ${MAX_PIXELS / 1e9} gigapixels and ${MAX_BANDS} bands.`,
    );
  }
}

/** A smaller scene is reduced, or read through, faster than a user notices. */
export const LARGE_SAMPLES: number = 2 ** 24;

export function isLarge(info: RasterInfo): boolean {
  return areaOf(info) * info.bands.length > LARGE_SAMPLES;
}
