import type { ValueRange } from '#main/shared/band';
import type { Histogram } from '#main/shared/histogram';
import type { Plane, RasterSource } from '#main/shared/raster';
import { levelToFit, sizeAtLevel, wholeWindow } from '#main/shared/window';

const BINS = 96;
/** Enough for a stretch, and quick to sort. */
const SAMPLES = 20_000;

/** The distribution of a plane's valid values, from an even sample of them. */
export function histogramOf(plane: Plane): Histogram {
  // An odd step keeps the sample from falling in the same few columns.
  const step = Math.floor(plane.length / SAMPLES) | 1;
  const sample = new Float32Array(Math.ceil(plane.length / step));
  let count = 0;
  for (let at = 0; at < plane.length; at += step) if (!Number.isNaN(plane[at])) sample[count++] = plane[at];
  const sorted = sample.subarray(0, count).sort();
  const quantile = (share: number): number => sorted[Math.round(share * (sorted.length - 1))] ?? 0;
  const between = (tail: number): ValueRange => {
    const low = quantile(tail);
    const high = quantile(1 - tail);
    if (low < high) return [low, high];
    return tail > 0 ? between(0) : [low, low + 1];
  };
  const extent = between(0.0002);
  const counts = new Array<number>(BINS).fill(0);
  for (const value of sorted) {
    const bin = Math.floor(((value - extent[0]) / (extent[1] - extent[0])) * BINS);
    counts[Math.max(0, Math.min(BINS - 1, bin))]++;
  }
  return { extent, counts, stretch: between(0.005) };
}

/** The whole scene at the finest level that is no larger than `side`. */
export async function readOverview(
  source: RasterSource,
  bands: number[],
  side: number,
): Promise<{ width: number; height: number; planes: Plane[] }> {
  const level = levelToFit(source.info, side);
  const size = sizeAtLevel(source.info, level);
  return { ...size, planes: await source.read(wholeWindow(size), level, bands) };
}
