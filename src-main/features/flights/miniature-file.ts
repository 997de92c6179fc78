import { readFile } from 'node:fs/promises';
import { AsyncCache } from '#main/formats/cache';
import type { Plane, RasterInfo } from '#main/shared/raster';
import { areaOf, levelToFit, sizeAtLevel } from '#main/shared/window';

/** A miniature is a scene's first overview that is no larger than this, as floats, band after band. */
export const MINIATURE_SIDE = 128;

const kept = new AsyncCache<Plane[]>('miniature');

export function readMiniature(path: string, info: RasterInfo): Promise<Plane[]> {
  const area = areaOf(sizeAtLevel(info, levelToFit(info, MINIATURE_SIDE)));
  return kept.fetch(path, 4 * area * info.bands.length, async () => {
    const values = new Float32Array(new Uint8Array(await readFile(path)).buffer);
    return info.bands.map((_, band) => values.subarray(band * area, (band + 1) * area));
  });
}
