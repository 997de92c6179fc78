import { readFileSync, statSync } from 'node:fs';
import { createBand } from '#main/shared/band';
import { MB } from '#main/shared/bytes';
import { invertHomography } from '#main/shared/imagery/alignment';
import { storedSize, storedToShown } from '#main/shared/imagery/orientation';
import type { RasterSource } from '#main/shared/raster';
import { areaOf, type Size, wholeWindow } from '#main/shared/window';
import { Cache } from '../cache';
import { JPEG_FILE, readJpegStart, readTags } from '../cameras/read-tags';
import { stampOf } from '../file-set';
import { placeRaster, UNPLACED } from '../georeferencing/placement';
import { cropPlane } from '../planes';
import { sourceOfLevels } from '../stored-levels';
import { mayBeRadiometric, parseRadiometricJpeg, type RadiometricJpeg } from './radiometric-jpeg';

const MOST_FILE_BYTES = 64 * MB;
/** A picture that is larger than this, or of another shape, is not the counts enlarged. */
const MOST_ENLARGED = { pixels: 2 ** 22, outOfShape: 0.02 };

const parsed = new Cache<{ thermal: RadiometricJpeg | null }>('radiometric JPEG');

/** Null for any other file. */
export async function readRadiometricJpeg(path: string): Promise<RadiometricJpeg | null> {
  if (!JPEG_FILE.test(path)) return null;
  const key = `${path} ${stampOf(path)}`;
  const kept = parsed.get(key);
  if (kept) return kept.thermal;
  const mayBe = statSync(path).size <= MOST_FILE_BYTES && mayBeRadiometric(await readJpegStart(path));
  const thermal = mayBe ? parseRadiometricJpeg(readFileSync(path), path) : null;
  parsed.set(key, { thermal }, thermal?.counts.byteLength ?? 0);
  return thermal;
}

/** Labels are drawn on the coloured picture, so the counts take its size. */
function frameOf({ picture, width, height }: RadiometricJpeg): Size {
  const across = picture.width / width;
  const isEnlarged =
    across > 1 &&
    areaOf(picture) <= MOST_ENLARGED.pixels &&
    Math.abs(picture.height / height / across - 1) < MOST_ENLARGED.outOfShape;
  return isEnlarged ? picture : { width, height };
}

/** The counts as the coloured picture is shown: at its size, and turned as its EXIF says. */
function asShown(
  { counts, width, height }: RadiometricJpeg,
  shown: Size & { orientation?: number },
): Float32Array {
  const frame = storedSize(shown);
  if (frame.width === width && !shown.orientation) return new Float32Array(counts);
  const [a, b, c, d, e, f] = invertHomography(storedToShown(shown));
  const plane = new Float32Array(areaOf(shown));
  for (let y = 0.5, at = 0; y < shown.height; y++) {
    for (let x = 0.5; x < shown.width; x++) {
      const column = Math.floor(((a * x + b * y + c) * width) / frame.width);
      const row = Math.floor(((d * x + e * y + f) * height) / frame.height);
      plane[at++] = counts[row * width + column];
    }
  }
  return plane;
}

/** A radiometric JPEG as one band of counts. Null for any other file. */
export async function openRadiometric(path: string): Promise<RasterSource | null> {
  const thermal = await readRadiometricJpeg(path);
  if (!thermal) return null;
  const placement = await placeRaster(path, UNPLACED);
  // A GIS places the stored pixels.
  const orientation = placement.transform ? 1 : Number((await readTags(path)).exif.Orientation);
  const turn = orientation >= 2 && orientation <= 8 && { orientation };
  const frame = storedSize({ ...frameOf(thermal), ...turn });
  const bands = [createBand('lwir', { sampleType: 'uint16' })];
  const info = { ...frame, ...turn, bands, gsd: null, ...placement };
  return sourceOfLevels(
    info,
    [
      {
        level: 0,
        chunk: frame,
        read: async (window, wanted) =>
          wanted.map(() => cropPlane(asShown(thermal, info), wholeWindow(frame), window)),
      },
    ],
    {},
  );
}
