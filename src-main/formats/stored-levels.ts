import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';
import {
  areaOf,
  gridBlocksOf,
  intersect,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';
import { copyOverlap, reducePlane } from './planes';
import { isLarge } from './raster-limits';
import { allocateValues, type Values } from './samples';

/** The full picture or one overview, as a file stores it. */
export interface StoredLevel {
  level: number;
  /** The tile or strip that is decoded at once. */
  chunk: Size;
  read(window: Window, bands: number[], exact: boolean): Promise<Values[]>;
  /** Only the first row of each chunk that the window meets need be decoded to read a one-row window there. */
  readFirstRow?(window: Window, bands: number[]): Promise<Values[]>;
}

export interface OpenOptions {
  /** Where a coarse level would be slow to compute, give a rough picture at once. For display only. */
  draft?: boolean;
  /** Leaves a picture as it is stored, whatever its EXIF says. */
  isUnturned?: boolean;
}

/** Samples reduced at once; few enough to stay near the processor. */
const REDUCED_SAMPLES = 2 ** 21;
/** Reading more than this for one window takes longer than a map should wait. */
const DRAFT_FROM_SAMPLES = 2 ** 23;
/** A draft's cells along the longer side. */
const DRAFT_CELLS = { tiles: 48, strips: 128 };

/** A coarse window as the means of a finer level, in parts that follow its chunks. */
async function reduceFrom(
  stored: StoredLevel,
  size: Size,
  window: Window,
  steps: number,
  bands: number[],
): Promise<Plane[]> {
  const factor = 2 ** steps;
  const pixels = Math.max(1, REDUCED_SAMPLES / bands.length / factor ** 2);
  const isWholeRows = stored.chunk.width >= size.width;
  const width = isWholeRows ? window.width : Math.ceil(Math.max(512, stored.chunk.width) / factor);
  const height = 2 ** Math.max(0, Math.floor(Math.log2(pixels / width)));
  const planes = bands.map(() => allocateValues(areaOf(window), false) as Plane);
  for (const part of gridBlocksOf(window, { width: isWholeRows ? size.width : width, height })) {
    const scaled = {
      x: part.x * factor,
      y: part.y * factor,
      width: part.width * factor,
      height: part.height * factor,
    };
    const fine = intersect(scaled, wholeWindow(size));
    // One coarse pixel of a very large scene can stand for more than fits in memory.
    const isHuge = steps > 1 && areaOf(fine) * bands.length > 4 * REDUCED_SAMPLES;
    const halfway = intersect(
      { x: 2 * part.x, y: 2 * part.y, width: 2 * part.width, height: 2 * part.height },
      wholeWindow(sizeAtLevel(size, steps - 1)),
    );
    const read = isHuge
      ? await reduceFrom(stored, size, halfway, steps - 1, bands)
      : await stored.read(fine, bands, false);
    for (const [band, plane] of (read as Plane[]).entries()) {
      copyOverlap(
        isHuge ? reducePlane(plane, halfway, 1) : reducePlane(plane, fine, steps),
        part,
        planes[band],
        window,
      );
    }
  }
  return planes;
}

/** A mosaic of square cells, each the pixel at the middle of its top edge, where a chunk is cheapest to read. */
async function draftFrom(
  stored: StoredLevel,
  size: Size,
  window: Window,
  steps: number,
  bands: number[],
): Promise<Plane[]> {
  const factor = 2 ** steps;
  const cells = stored.chunk.width >= size.width ? DRAFT_CELLS.strips : DRAFT_CELLS.tiles;
  const reach = Math.max(factor, (Math.max(window.width, window.height) * factor) / cells);
  const cell = Math.ceil(reach / stored.chunk.height) * stored.chunk.height;
  const cellOf = (coarse: number): number => Math.floor((coarse * factor) / cell);
  const read = (row: Window): Promise<Values[]> =>
    stored.readFirstRow?.(row, bands) ?? stored.read(row, bands, false);
  const planes = bands.map(() => new Float32Array(areaOf(window)));
  for (let y = 0; y < window.height; y++) {
    const start = y * window.width;
    const top = cellOf(window.y + y) * cell;
    if (y > 0 && top === cellOf(window.y + y - 1) * cell) {
      for (const plane of planes) plane.copyWithin(start, start - window.width, start);
      continue;
    }
    const middles = Array.from({ length: window.width }, (_, x) =>
      Math.min(size.width - 1, cellOf(window.x + x) * cell + (cell >> 1)),
    );
    let row: Window = { x: 0, y: top, width: 0, height: 1 };
    let values: Values[] = [];
    for (const [x, middle] of middles.entries()) {
      if (middle >= row.x + row.width) {
        const chunkEnd = (Math.floor(middle / stored.chunk.width) + 1) * stored.chunk.width;
        row = { ...row, x: middle, width: Math.min(chunkEnd, size.width) - middle };
        values = await read(row);
      }
      for (const [band, plane] of planes.entries()) plane[start + x] = values[band][middle - row.x];
    }
  }
  return planes;
}

/** A source that reads each level from the nearest finer one that is stored. `levels` starts with level 0. */
export function sourceOfLevels(
  info: RasterInfo,
  levels: StoredLevel[],
  { draft }: OpenOptions,
): RasterSource {
  // Any other file would never get past its draft.
  const awaitsOverviews = levels.length === 1 && isLarge(info);
  return {
    info: { ...info, chunk: levels[0].chunk, hasOverviews: levels.length > 1 },
    readExact: (window, bands) => levels[0].read(window, bands, true) as Promise<Float64Array[]>,
    async read(window, level, bands) {
      const stored = levels.findLast((candidate) => candidate.level <= level) as StoredLevel;
      const steps = level - stored.level;
      if (steps === 0) return (await stored.read(window, bands, false)) as Plane[];
      const isSlow = areaOf(window) * 4 ** steps * info.bands.length > DRAFT_FROM_SAMPLES;
      return (draft && isSlow && awaitsOverviews ? draftFrom : reduceFrom)(
        stored,
        sizeAtLevel(info, stored.level),
        window,
        steps,
        bands,
      );
    },
  };
}
