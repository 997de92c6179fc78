import { LRUCache } from 'lru-cache';
import { createBand } from '#main/model/band';
import type { Plane, RasterSource } from '#main/model/raster';
import { areaOf, sizeAtLevel, wholeWindow } from '#main/model/window';
import { stampOf } from '../file-set';
import { cropPlane, reducePlane } from '../planes';
import { readPictureHeader, readPicturePlanes } from './read-picture';

const CACHE_BYTES = 24 * 2 ** 20;

/** Decoded pictures, by file and level. A large one counts as a tenth, so a scene's bands stay together. */
const decoded = new LRUCache<string, Promise<Plane[]>>({ maxSize: CACHE_BYTES });

export async function openPicture(path: string): Promise<RasterSource> {
  const header = await readPictureHeader(path);
  const { width, height, sampleType, channels } = header;
  const stamp = stampOf(path);

  function planesAt(level: number): Promise<Plane[]> {
    const key = `${path} ${stamp} ${level}`;
    const kept = decoded.get(key);
    if (kept) return kept;
    const planes =
      level === 0
        ? readPicturePlanes(path, header)
        : planesAt(0).then((full) => full.map((plane) => reducePlane(plane, header, level)));
    const bytes = areaOf(sizeAtLevel(header, level)) * channels * Float32Array.BYTES_PER_ELEMENT;
    decoded.set(key, planes, { size: Math.min(bytes, Math.floor(CACHE_BYTES / 10)) });
    return planes;
  }

  const names = channels === 3 ? ['red', 'green', 'blue'] : [''];
  const bands = names.map((name) => createBand(name, { sampleType }));
  return {
    info: { width, height, bands, epsg: null, transform: null, gsd: null },
    async read(window, level, wanted) {
      const planes = await planesAt(level);
      return wanted.map((band) => cropPlane(planes[band], wholeWindow(sizeAtLevel(header, level)), window));
    },
  };
}
