import { contextKernels } from '#main/kernels/context';
import { pixelKernels } from '#main/kernels/pixels';
import { bandRanges } from '#main/raster/band-ranges';
import { BLOCK_SAMPLES, type Progress } from '#main/raster/blocks';
import type { ValueRange } from '#main/shared/band';
import { findBand, findBands } from '#main/shared/band-names';
import { InputError } from '#main/shared/input-error';
import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';
import { areaOf, type Window } from '#main/shared/window';
import { haralickFeatures, LEVELS } from './haralick';

const PATTERNS = 18;
const DIRECTIONS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
];
/** A pattern reaches 2 px each way, so strips share this many rows. */
const OVERLAP = 4;
/** Pairs are counted in 32 bits. */
const MAX_PIXELS = 1e9;

/** Reads a window of the context band as whole grey levels, 0..255. */
export type GreyReader = (window: Window) => Promise<Plane>;

/** A scene without VIS uses the grey of its red, green and blue bands. */
export function contextChannels({ bands }: RasterInfo, contextBand: string): number[] {
  const named = findBand(bands, contextBand);
  const channels = named >= 0 ? [named] : contextBand === 'vis' && findBands(bands, ['red', 'green', 'blue']);
  if (!channels) {
    const wanted = contextBand === 'vis' ? 'vis, or red, green and blue' : contextBand;
    throw new InputError(
      `the context band (${wanted}) is missing. Its bands are ${bands.map(({ name }) => name).join(', ')}.`,
    );
  }
  return channels;
}

/** `knownRanges`, by channel, save a pass over the scene. */
export async function greyReader(
  source: RasterSource,
  contextBand: string,
  knownRanges?: (ValueRange | null)[],
): Promise<GreyReader> {
  const channels = contextChannels(source.info, contextBand);
  const ranges = knownRanges ?? (await bandRanges(source, channels));
  return async (window) => {
    const planes = await source.read(window, 0, channels);
    for (const [channel, plane] of planes.entries())
      contextKernels.quantise(plane, ...(ranges[channel] ?? [0, 0]));
    if (planes.length > 1) pixelKernels.grey(planes, planes[0]);
    return planes[0];
  };
}

/**
 * The 46 values of Hupel and Stütz (2023), Table 3: 18 shares of local binary patterns, then the mean and the range
 * of 14 Haralick features over four directions. Null where too few pixels are valid.
 */
export async function contextState(
  readGrey: GreyReader,
  window: Window,
  progress?: Progress,
): Promise<number[] | null> {
  if (areaOf(window) > MAX_PIXELS)
    throw new InputError('a context state covers at most 1,000 million pixels.');
  const { width, height } = window;
  const patterns = new Uint32Array(PATTERNS);
  const matrices = DIRECTIONS.map(() => new Int32Array(LEVELS * LEVELS));
  const step = Math.ceil(BLOCK_SAMPLES / 4 / width);
  for (let top = 0; top + OVERLAP < height; top += step) {
    progress?.(top / height);
    const rows = Math.min(step + OVERLAP, height - top);
    const grey = await readGrey({ ...window, y: window.y + top, height: rows });
    contextKernels.countPatterns(grey, width, rows, patterns);
    for (const [direction, [dx, dy]] of DIRECTIONS.entries()) {
      const own = top + rows === height ? rows : step + dy;
      contextKernels.countPairs(grey.subarray(0, own * width), width, own, dx, dy, matrices[direction]);
    }
  }
  const total = patterns.reduce((sum, count) => sum + count);
  if (total === 0) return null;
  const directions = matrices.map(haralickFeatures).filter((features) => features !== null);
  const byFeature = directions[0].map((_, feature) => directions.map((features) => features[feature]));
  return [
    ...Array.from(patterns, (count) => count / total),
    ...byFeature.map((values) => values.reduce((sum, value) => sum + value) / values.length),
    ...byFeature.map((values) => Math.max(...values) - Math.min(...values)),
  ];
}
