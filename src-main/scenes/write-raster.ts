import { open, rm } from 'node:fs/promises';
import { SAMPLE_TYPES } from '#main/formats/samples';
import type { TileCoding } from '#main/formats/tiff/encode-tile';
import { TiffWriter } from '#main/formats/tiff/tiff-writer';
import { classNamesXml, type MapClass, sampleTags, sceneTags } from '#main/formats/tiff/write-tags';
import { writeWhole, writeWholeFile } from '#main/formats/write-whole';
import { isStriped } from '#main/raster/blocks';
import type { Work } from '#main/runtime/work';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import {
  areaOf,
  blocksOf,
  levelToFit,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';
import { pathsOf, refuseOverwrite } from './source-files';
import { laneOfWrite } from './source-needs';
import encode, { type EncodeRequest } from './tasks/encode';
import readInfo from './tasks/info';

export interface WriteOptions extends Partial<TileCoding> {
  /** `mean` for measurements, `nearest` for classes. */
  overviews?: 'mean' | 'nearest';
  /** The palette and names of a one-band map of uint8 or uint16 codes. */
  classes?: MapClass[];
  /** Count each band's whole values from 0 up to this many, as they are written. */
  countedValues?: number;
  /** Write this overview level in place of the full picture, without georeferencing. */
  level?: number;
  /** The side of the least block that is worth reading, where each read also computes a margin, px of the full picture. */
  leastBlock?: number;
}

export interface WrittenRaster {
  info: RasterInfo;
  /** counts[band][value], for `countedValues`. */
  counts: number[][];
}

/** A task's share of the output. */
const TASK_SAMPLES = 2 ** 22;
/** Starting threads takes longer than one takes to write this many samples of a plain source. */
const SINGLE_TASK_SAMPLES = 2 ** 23;
/** px a side */
const LARGEST_BLOCK = 1536;
/** Tiles can outgrow their pixels a little, and a plain TIFF ends at 4 GiB. */
const BIG_FROM_BYTES = 3.9e9;

/** Regions for the tasks, and the blocks to read them in, such that no chunk of the source is decoded twice. */
function plan(
  info: RasterInfo,
  level: number,
  side: number,
  leastBlock: number,
): { regions: Window[]; block: Size } {
  const size = sizeAtLevel(info, level);
  const inTiles = (length: number): number => side * Math.ceil(Math.min(1024, length) / 2 ** level / side);
  const least = side * Math.floor(Math.min(LARGEST_BLOCK, leastBlock / 2 ** level) / side);
  const height = isStriped(info) ? side : Math.max(least, inTiles(info.chunk?.height ?? 512));
  const tiledWidth = Math.max(least, inTiles(Math.max(512, info.chunk?.width ?? 0)));
  const width = info.bands.length > 32 ? side : isStriped(info) ? 2048 : tiledWidth;
  const blocks = Math.max(1, Math.floor(TASK_SAMPLES / (width * height * Math.max(2, info.bands.length))));
  const isRowByRow = isStriped(info) && info.bands.length <= 32;
  return {
    regions: blocksOf(wholeWindow(size), { width: isRowByRow ? size.width : blocks * width, height }),
    block: { width, height },
  };
}

/**
 * Writes any source as a tiled GeoTIFF, on all of the work's threads and in little memory. Samples are float32
 * with NaN for no-data unless `sampleType` says otherwise. Whole types are rounded and clamped, and their no-data
 * is by default the largest unsigned or the smallest signed value; a valid value moves off it by one.
 */
export async function writeRaster(
  source: SourceDescription,
  path: string,
  options: WriteOptions,
  work: Work,
): Promise<WrittenRaster> {
  refuseOverwrite(path, pathsOf(source));
  const {
    sampleType = 'float32',
    compress = true,
    tileSide = 256,
    level = 0,
    countedValues = 0,
    leastBlock = 0,
    classes,
  } = options;
  const { low, high, bytes } = SAMPLE_TYPES[sampleType];
  const { noData = sampleType === 'float32' ? Number.NaN : low || high } = options;
  const coding = { sampleType, noData, compress, tileSide };
  const full = await work.stage(0, 0).run(readInfo, source);
  const info: RasterInfo = level ? { ...full, ...sizeAtLevel(full, level), transform: null } : full;
  const counts = info.bands.map(() => new Array<number>(countedValues).fill(0));
  const levels = options.overviews ? levelToFit(info, tileSide) : 0;
  const padded = areaOf({ width: info.width + 2 * tileSide, height: info.height + 2 * tileSide });
  const isBig = padded * info.bands.length * bytes * (levels ? 4 / 3 : 1) > BIG_FROM_BYTES;
  const tags = sampleTags(info.bands.length, coding, classes);
  const isQuick = (await laneOfWrite(source)) === 'quick';

  await writeWhole(path, async (temporary) => {
    const file = await open(temporary, 'w');
    const writer = new TiffWriter(file, isBig);
    async function writeLevel(
      grid: RasterInfo,
      request: Pick<EncodeRequest, 'from' | 'level' | 'countedValues'>,
      subwork: Work,
    ): Promise<void> {
      const { regions, block } = plan(grid, request.level, tileSide, 'kind' in request.from ? leastBlock : 0);
      const whole = wholeWindow(sizeAtLevel(grid, request.level));
      const isSmall = isQuick && areaOf(whole) * grid.bands.length <= SINGLE_TASK_SAMPLES;
      await subwork.map(isSmall ? [whole] : regions, async (region, part) => {
        const batch = await part.run(encode, { ...request, region, block, coding });
        for (const [band, found] of batch.counts.entries())
          for (const [value, count] of found.entries()) counts[band][value] += count;
        await writer.addTiles(batch);
      });
    }
    try {
      const doneAfter = (step: number): number => (step >= levels ? 1 : 1 - 0.2 / 4 ** step);
      await writeLevel(full, { from: source, level, countedValues }, work.stage(0, doneAfter(0)));
      await writer.endLevel(info, { ...tags, ...(await sceneTags(info)) });
      for (let step = 1; step <= levels; step++) {
        const from = { written: temporary, nearest: options.overviews === 'nearest' };
        await writeLevel(
          { ...info, chunk: { width: 0, height: tileSide } },
          { from, level: step, countedValues: 0 },
          work.stage(doneAfter(step - 1), doneAfter(step)),
        );
        await writer.endLevel(sizeAtLevel(info, step), tags);
      }
    } finally {
      await file.close();
    }
  });
  // What lay beside an older file of this name would be taken to describe the new one.
  await Promise.all(['.aux.xml', '.ovr', '.msk'].map((ending) => rm(path + ending, { force: true })));
  if (classes?.length && bytes <= 2) await writeWholeFile(`${path}.aux.xml`, classNamesXml(classes));
  return { info, counts };
}
