import { encodeTile, type TileCoding } from '#main/formats/tiff/encode-tile';
import { openTiff } from '#main/formats/tiff/open-tiff';
import { sampleKernels } from '#main/kernels/samples';
import { readBands } from '#main/raster/blocks';
import { byNearest } from '#main/raster/resample';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { RasterSource, SourceDescription } from '#main/shared/raster';
import { blocksOf, type Size, sizeAtLevel, type Window } from '#main/shared/window';
import { openSource } from '../open-source';
import { laneOfWrite, reading } from '../source-needs';

export interface EncodeRequest {
  /** The source, or for an overview the file as written so far. */
  from: SourceDescription | { written: string; nearest: boolean };
  level: number;
  /** Whole tiles, read in parts of size `block`. */
  region: Window;
  block: Size;
  coding: TileCoding;
  /** Values from 0 up to this many are counted. */
  countedValues: number;
}

async function open(from: EncodeRequest['from']): Promise<RasterSource> {
  if ('kind' in from) return openSource(from);
  const written = await openTiff(from.written);
  return from.nearest ? byNearest(written) : written;
}

/** Reads a region and codes it as GeoTIFF tiles. */
export default defineTask(
  'scenes/encode',
  async ({ from, level, region, block, coding, countedValues }: EncodeRequest, progress) => {
    const source = await open(from);
    const side = coding.tileSide;
    const size = sizeAtLevel(source.info, level);
    const across = Math.ceil(size.width / side);
    const down = Math.ceil(size.height / side);
    const counts = source.info.bands.map(() => new Uint32Array(countedValues));
    const tiles: Uint8Array[] = [];
    const indices: number[] = [];
    const windows = blocksOf(region, block);
    for (const [done, window] of windows.entries()) {
      progress(done / windows.length);
      for await (const { band, plane } of readBands(source, window, level, [...counts.keys()])) {
        if (countedValues) sampleKernels.countValues(plane, counts[band]);
        for (const place of blocksOf(window, { width: side, height: side })) {
          tiles.push(encodeTile(plane, window, place, coding));
          indices.push((band * down + place.y / side) * across + place.x / side);
        }
      }
    }
    return { bytes: Buffer.concat(tiles), indices, lengths: tiles.map((tile) => tile.length), counts };
  },
  {
    lane: ({ from }) => ('kind' in from ? laneOfWrite(from) : 'quick'),
    memory: ({ from }) => ('kind' in from ? reading(from, 60 * MB) : { working: 80 * MB, cached: 16 * MB }),
  },
);
