import { extname } from 'node:path';
import { InputError } from '#main/shared/input-error';
import type { GeoTransform } from '#main/shared/raster';
import { readText } from '../read-text';
import { findSidecar } from '../sidecars';

/** The transform in the world file beside a raster; null without one. */
export async function readWorldFile(raster: string): Promise<GeoTransform | null> {
  const extension = extname(raster).toLowerCase();
  const path = findSidecar(raster, `.${extension[1]}${extension.at(-1)}w`, `${extension}w`, '.wld');
  if (!path) return null;
  const numbers = (await readText(path))
    .trim()
    .split(/\s+/)
    .map((text) => Number(text.replace(',', '.')));
  const [a, d, b, e, x, y] = numbers;
  if (numbers.length !== 6 || !numbers.every(Number.isFinite) || a * e === b * d) {
    throw new InputError(`${path}: expected the six numbers of a world file.`);
  }
  // A world file places the centre of the first pixel.
  return [x - a / 2 - b / 2, a, b, y - d / 2 - e / 2, d, e];
}
