import { LRUCache } from 'lru-cache';
import { createBand } from '#main/shared/band';
import type { Plane, RasterSource } from '#main/shared/raster';
import { areaOf, sizeAtLevel, wholeWindow } from '#main/shared/window';
import { stampOf } from '../file-set';
import { readWorldFile } from '../georeferencing/world-file';
import { cropPlane, reducePlane } from '../planes';
import { readPictureHeader, readPictureSamples, toPlanes } from './read-picture';

/** A picture up to this size is quicker to decode again than to keep, px. */
const SMALL = 512 * 512;

/** Larger pictures, by file and level: enough for the bands of one scene. */
const decoded = new LRUCache<string, Promise<Plane[]>>({
  max: 16,
  ttl: 20_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

export async function openPicture(path: string): Promise<RasterSource> {
  const header = await readPictureHeader(path);
  const { width, height } = header;
  const stamp = stampOf(path);
  const isSmall = areaOf(header) <= SMALL;

  function planesAt(level: number): Promise<Plane[]> {
    const key = `${path} ${stamp} ${level}`;
    const planes =
      decoded.get(key) ??
      (level === 0
        ? readPictureSamples(path).then(toPlanes)
        : planesAt(0).then((full) => full.map((plane) => reducePlane(plane, header, level))));
    if (!isSmall) decoded.set(key, planes);
    return planes;
  }

  const sampleType = header.sampleBytes === 2 ? 'uint16' : 'uint8';
  const bands = (header.channels < 3 ? [''] : ['red', 'green', 'blue']).map((name) =>
    createBand(name, { sampleType }),
  );
  return {
    info: { width, height, bands, epsg: null, transform: null, gsd: null, ...(await readWorldFile(path)) },
    async read(window, level, wanted) {
      const planes = await planesAt(level);
      const whole = wholeWindow(sizeAtLevel(header, level));
      const needsCopy = !isSmall || areaOf(window) < areaOf(whole) || new Set(wanted).size < wanted.length;
      return wanted.map((band) => (needsCopy ? cropPlane(planes[band], whole, window) : planes[band]));
    },
  };
}
