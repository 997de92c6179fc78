import { statisticsKernels } from '#main/kernels/statistics';
import type { ValueRange } from '#main/shared/band';
import type { RasterSource } from '#main/shared/raster';
import { areaOf } from '#main/shared/window';
import { type Progress, readBlocks } from './blocks';

/** The share of pixels left outside the range at each end: the 0.01 and 99.99 percentiles. */
const TAIL = 1e-4;

/** Interpolates between ranks, as NumPy does. `heap` holds the smallest of `count` values. */
function tailValue(heap: Float32Array, count: number): number {
  const rank = (count - 1) * TAIL;
  const below = Math.floor(rank);
  heap.sort();
  return rank === below ? heap[below] : heap[below] + (rank - below) * (heap[below + 1] - heap[below]);
}

/**
 * The values that count as 0 and 1 in each band: 0..255 for 8 bits, and otherwise the scene's exact 0.01 and
 * 99.99 percentiles, since the type's own range would erase thermal contrast. Null where no pixel is valid.
 */
export async function bandRanges(
  source: RasterSource,
  bands: number[],
  progress?: Progress,
): Promise<(ValueRange | null)[]> {
  const deep = bands.filter((band) => source.info.bands[band].sampleType !== 'uint8');
  const heap = (): Float32Array => new Float32Array(Math.ceil(areaOf(source.info) * TAIL) + 2).fill(Infinity);
  const tails = deep.map(() => ({ count: 0, smallest: heap(), negatedLargest: heap() }));
  if (deep.length) {
    for await (const { planes } of readBlocks(source, deep, progress)) {
      for (const [index, tail] of tails.entries()) {
        tail.count += statisticsKernels.keepExtremes(planes[index], tail.smallest, tail.negatedLargest);
      }
    }
  }
  return bands.map((band) => {
    if (!deep.includes(band)) return [0, 255];
    const { count, smallest, negatedLargest } = tails[deep.indexOf(band)];
    if (count === 0) return null;
    const range: ValueRange = [tailValue(smallest, count), 0 - tailValue(negatedLargest, count)];
    // On a nearly constant band the percentiles meet, and only the extremes hold any contrast.
    return range[0] < range[1] ? range : [smallest[0], 0 - negatedLargest[0]];
  });
}
