import { createBand } from '#main/shared/band';
import type { Plane, RasterSource } from '#main/shared/raster';
import { areaOf, sizeAtLevel, wholeWindow } from '#main/shared/window';
import { AsyncCache } from '../cache';
import { stampOf } from '../file-set';
import { placeRaster, UNPLACED } from '../georeferencing/placement';
import { cropPlane } from '../planes';
import { type StoredLevel, sourceOfLevels } from '../stored-levels';
import {
  decodedBytes,
  type PictureSamples,
  readPictureHeader,
  readPictureSamples,
  toPlanes,
} from './read-picture';

/** A picture up to this size is quicker to decode again than to keep, px. */
const SMALL = 512 * 512;
/** From this level on, a whole overview is smaller than a third of the stored samples, and is kept too. */
const KEPT_FROM_LEVEL = 2;

/** At their stored depth: as floats, a colour picture would take four times as much. */
const decoded = new AsyncCache<PictureSamples>('picture');
const overviews = new AsyncCache<Plane[]>('picture overview');

export async function openPicture(path: string): Promise<RasterSource> {
  const header = await readPictureHeader(path);
  const { width, height } = header;
  const key = `${path} ${stampOf(path)}`;
  const isSmall = areaOf(header) <= SMALL;
  const sampleType = header.sampleBytes === 2 ? 'uint16' : 'uint8';
  const bands = (header.channels < 3 ? [''] : ['red', 'green', 'blue']).map((name) =>
    createBand(name, { sampleType }),
  );
  const info = {
    width,
    height,
    bands,
    gsd: null,
    ...(await placeRaster(path, UNPLACED)),
  };

  const stored: StoredLevel = {
    level: 0,
    chunk: { width, height },
    async read(window, wanted) {
      const decode = (): Promise<PictureSamples> => readPictureSamples(path);
      return toPlanes(
        await (isSmall ? decode() : decoded.fetch(key, decodedBytes(header), decode)),
        window,
        wanted,
      );
    },
  };
  const levels = sourceOfLevels(info, [stored], {});
  return {
    info,
    async read(window, level, wanted) {
      if (isSmall || level < KEPT_FROM_LEVEL) return levels.read(window, level, wanted);
      const whole = wholeWindow(sizeAtLevel(header, level));
      const planes = await overviews.fetch(`${key} ${level}`, 4 * areaOf(whole) * bands.length, () =>
        levels.read(whole, level, [...bands.keys()]),
      );
      return wanted.map((band) => cropPlane(planes[band], whole, window));
    },
  };
}
