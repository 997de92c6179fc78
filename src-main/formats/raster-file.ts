import { InputError, userMessage } from '#main/model/input-error';
import type { RasterSource } from '#main/model/raster';
import { openPicture } from './picture/picture-source';
import { PICTURE_FILE } from './picture/read-picture';

export function isRasterFile(path: string): boolean {
  return PICTURE_FILE.test(path);
}

/** Opens one file of any raster format. Bands that it does not name have an empty name. */
export async function openRasterFile(path: string): Promise<RasterSource> {
  if (PICTURE_FILE.test(path)) return openPicture(path);
  throw new InputError(`${path}: not a kind of imagery that Bandsight reads.`);
}

/** A damaged file counts as one band, so that the scene it belongs to is the one reported. */
export async function countBands(path: string): Promise<number> {
  try {
    return (await openRasterFile(path)).info.bands.length;
  } catch (error) {
    if (userMessage(error) === null) throw error;
    return 1;
  }
}
