import { cropPlane } from '#main/formats/planes';
import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';
import { areaOf, blocksOf, intersect, sizeAtLevel, type Window, wholeWindow } from '#main/shared/window';

/** The most samples held at once: 32 MB as floats. */
export const BLOCK_SAMPLES: number = 2 ** 23;

/** Reports the share done, 0..1, and throws once the work has been cancelled. */
export type Progress = (share: number) => void;

/** Blocks this small stay in the processor's cache from decoding to use, px. */
const BLOCK_SIDE = 512;
/** A task's share of a pass over a large scene. */
const PART_SAMPLES = 2 ** 24;

/** Whether the file's chunks are whole rows, of which a square block would use only a little. */
export function isStriped({ chunk, width }: RasterInfo): boolean {
  return chunk !== undefined && chunk.width >= width && chunk.height < chunk.width;
}

/** Blocks that cover the scene, follow the file's tiles or strips, and fit in memory with this many bands. */
export function sceneBlocks(info: RasterInfo, bandCount: number): Window[] {
  const most = BLOCK_SAMPLES / Math.max(1, bandCount);
  const powerOfTwo = (limit: number): number => 2 ** Math.max(0, Math.floor(Math.log2(limit)));
  if (isStriped(info) && info.width <= most) {
    const height = powerOfTwo(Math.min(most, Math.max(BLOCK_SIDE ** 2, 32 * info.width)) / info.width);
    return blocksOf(wholeWindow(info), { width: info.width, height });
  }
  const side = Math.min(
    info.chunk && info.chunk.width <= BLOCK_SIDE ? BLOCK_SIDE : 2 * BLOCK_SIDE,
    powerOfTwo(Math.sqrt(most)),
  );
  return blocksOf(wholeWindow(info), { width: side, height: side });
}

/** The scene's blocks in runs, each a task's worth, for a pass on all threads. */
export function sceneParts(info: RasterInfo, bandCount: number): Window[][] {
  const blocks = sceneBlocks(info, bandCount);
  const length = Math.ceil(PART_SAMPLES / (areaOf(blocks[0]) * Math.max(1, bandCount)));
  return Array.from({ length: Math.ceil(blocks.length / length) }, (_, part) =>
    blocks.slice(part * length, (part + 1) * length),
  );
}

/** Every pixel of the bands, block by block. */
export async function* readBlocks(
  source: RasterSource,
  bands: number[],
  progress?: Progress,
): AsyncGenerator<{ window: Window; planes: Plane[] }> {
  const blocks = sceneBlocks(source.info, bands.length);
  for (const [index, window] of blocks.entries()) {
    progress?.(index / blocks.length);
    yield { window, planes: await source.read(window, 0, bands) };
  }
}

/** One window, band by band, reading as many bands together as fit in memory. */
export async function* readBands(
  source: RasterSource,
  window: Window,
  level: number,
  bands: number[],
): AsyncGenerator<{ band: number; plane: Plane }> {
  const batch = Math.max(1, Math.floor(BLOCK_SAMPLES / areaOf(window)));
  for (let start = 0; start < bands.length; start += batch) {
    const planes = await source.read(window, level, bands.slice(start, start + batch));
    for (const [offset, plane] of planes.entries()) yield { band: bands[start + offset], plane };
  }
}

/** Reads a window that may reach past the scene, where pixels are invalid. */
export async function readPadded(
  source: RasterSource,
  window: Window,
  level: number,
  bands: number[],
): Promise<Plane[]> {
  const inside = intersect(window, wholeWindow(sizeAtLevel(source.info, level)));
  if (areaOf(inside) === 0) return bands.map(() => new Float32Array(areaOf(window)).fill(Number.NaN));
  const planes = await source.read(inside, level, bands);
  return areaOf(inside) === areaOf(window) ? planes : planes.map((plane) => cropPlane(plane, inside, window));
}
