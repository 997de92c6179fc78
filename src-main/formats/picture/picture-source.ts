import { createBand } from '#main/shared/band';
import { applyTransform } from '#main/shared/geotransform';
import { invertHomography } from '#main/shared/imagery/alignment';
import { storedToShown } from '#main/shared/imagery/orientation';
import type { GeoTransform, Plane, RasterSource } from '#main/shared/raster';
import { areaOf, sizeAtLevel, wholeWindow } from '#main/shared/window';
import { AsyncCache } from '../cache';
import { stampOf } from '../file-set';
import { placeRaster, UNPLACED } from '../georeferencing/placement';
import { cropPlane } from '../planes';
import { type OpenOptions, type StoredLevel, sourceOfLevels } from '../stored-levels';
import {
  decodedBytes,
  type PictureHeader,
  type PictureSamples,
  readPictureHeader,
  readPictureSamples,
  toHalvedPlanes,
  toPlanes,
} from './read-picture';

const LOSSY_FILE = /\.(jpe?g|webp)$/i;
/** A picture up to this size is quicker to decode again than to keep, px. */
const SMALL = 512 * 512;
/** From this level on, a whole overview is smaller than a third of the stored samples, and is kept too. */
const KEPT_FROM_LEVEL = 2;

/** At their stored depth: as floats, a colour picture would take four times as much. */
const decoded = new AsyncCache<PictureSamples>('picture');
const overviews = new AsyncCache<Plane[]>('picture overview');

/** A world file or .aux.xml places the stored pixels, since a GIS does not turn a picture. */
function turned(t: GeoTransform, header: PictureHeader): GeoTransform {
  const [a, b, c, d, e, f] = invertHomography(storedToShown(header));
  const [x, y] = applyTransform(t, [c, f]);
  return [x, t[1] * a + t[2] * d, t[1] * b + t[2] * e, y, t[4] * a + t[5] * d, t[4] * b + t[5] * e];
}

export async function openPicture(path: string, { isUnturned }: OpenOptions = {}): Promise<RasterSource> {
  const header = await readPictureHeader(path, isUnturned);
  const { width, height, orientation } = header;
  const placement = await placeRaster(path, UNPLACED);
  const key = `${path} ${stampOf(path)} ${orientation}`;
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
    ...placement,
    ...(LOSSY_FILE.test(path) && { isLossy: true }),
    ...(orientation && {
      orientation,
      transform: placement.transform && turned(placement.transform, header),
    }),
  };

  const decode = (): Promise<PictureSamples> => readPictureSamples(path, isUnturned);
  const samples = (): Promise<PictureSamples> =>
    isSmall ? decode() : decoded.fetch(key, decodedBytes(header), decode);
  const stored: StoredLevel = {
    level: 0,
    chunk: { width, height },
    read: async (window, wanted) => toPlanes(await samples(), window, wanted),
  };
  const levels = sourceOfLevels(info, [stored], {});
  const half = sizeAtLevel(header, 1);
  const halved: StoredLevel = {
    level: 1,
    chunk: half,
    read: async (rows, wanted) =>
      (rows.width === half.width && toHalvedPlanes(await samples(), rows, wanted)) ||
      levels.read(rows, 1, wanted),
  };
  return {
    info,
    async read(window, level, wanted) {
      if (isSmall || level < KEPT_FROM_LEVEL) return levels.read(window, level, wanted);
      const whole = wholeWindow(sizeAtLevel(header, level));
      const planes = await overviews.fetch(`${key} ${level}`, 4 * areaOf(whole) * bands.length, () =>
        sourceOfLevels(info, [stored, halved], {}).read(whole, level, [...bands.keys()]),
      );
      return wanted.map((band) => cropPlane(planes[band], whole, window));
    },
  };
}
