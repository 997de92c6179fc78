import type { RasterSource } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import { type Progress, sceneBlocks } from './blocks';
import { Moments } from './moments';

/** Of stored values at full resolution; null where no pixel is valid. */
export interface BandStatistics {
  validPixels: number;
  min: number | null;
  max: number | null;
  mean: number | null;
}

export function mergeStatistics(parts: BandStatistics[]): BandStatistics {
  const filled = parts.filter((part) => part.validPixels > 0) as Record<keyof BandStatistics, number>[];
  if (filled.length === 0) return { validPixels: 0, min: null, max: null, mean: null };
  if (filled.length === 1) return filled[0];
  const validPixels = filled.reduce((count, part) => count + part.validPixels, 0);
  return {
    validPixels,
    min: filled.reduce((min, part) => Math.min(min, part.min), Infinity),
    max: filled.reduce((max, part) => Math.max(max, part.max), -Infinity),
    mean: filled.reduce((sum, part) => sum + part.mean * part.validPixels, 0) / validPixels,
  };
}

function statisticsOf(values: Float32Array | Float64Array): BandStatistics {
  if (values instanceof Float32Array) {
    const { count, min, max, mean } = new Moments().add(values);
    return { validPixels: count, min, max, mean };
  }
  let validPixels = 0;
  let min = Infinity;
  let max = -Infinity;
  let sum = 0;
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    validPixels++;
    min = Math.min(min, value);
    max = Math.max(max, value);
    sum += value;
  }
  return { validPixels, min, max, mean: sum / validPixels };
}

export async function bandStatistics(
  source: RasterSource,
  bands: number[],
  progress?: Progress,
  blocks: Window[] = sceneBlocks(source.info, bands.length),
): Promise<BandStatistics[]> {
  const isWide = bands.some((band) => /int32|float64/.test(source.info.bands[band].sampleType));
  const parts: BandStatistics[][] = [];
  for (const [index, window] of blocks.entries()) {
    progress?.(index / blocks.length);
    const planes = await (isWide && source.readExact
      ? source.readExact(window, bands)
      : source.read(window, 0, bands));
    parts.push(planes.map(statisticsOf));
  }
  return bands.map((_, at) => mergeStatistics(parts.map((part) => part[at])));
}
