import type { RasterSource } from '#main/model/raster';
import { type Progress, readBlocks } from './blocks';
import { Moments } from './moments';

/** Of stored values at full resolution; null where no pixel is valid. */
export interface BandStatistics {
  validPixels: number;
  min: number | null;
  max: number | null;
  mean: number | null;
}

export async function bandStatistics(
  source: RasterSource,
  bands: number[],
  progress?: Progress,
): Promise<BandStatistics[]> {
  const moments = bands.map(() => new Moments());
  for await (const { planes } of readBlocks(source, bands, progress)) {
    for (const [index, plane] of planes.entries()) moments[index].add(plane);
  }
  return moments.map(({ count, min, max, mean }) =>
    count ? { validPixels: count, min, max, mean } : { validPixels: 0, min: null, max: null, mean: null },
  );
}
