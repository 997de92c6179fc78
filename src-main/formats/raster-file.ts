import { InputError, userMessage } from '#main/shared/input-error';
import type { RasterInfo, RasterSource } from '#main/shared/raster';
import { enviHeaderOf, openEnvi } from './envi/open-envi';
import { openPicture } from './picture/picture-source';
import { PICTURE_FILE } from './picture/read-picture';
import type { OpenOptions } from './stored-levels';
import { openRadiometric } from './thermal/open-radiometric';
import { openTiff, TIFF_FILE } from './tiff/open-tiff';

export function isRasterFile(path: string): boolean {
  return PICTURE_FILE.test(path) || TIFF_FILE.test(path) || enviHeaderOf(path) !== undefined;
}

/** Opens one file of any raster format. Bands that it does not name have an empty name. */
export async function openRasterFile(path: string, options: OpenOptions = {}): Promise<RasterSource> {
  if (PICTURE_FILE.test(path))
    return (!options.isUnturned && (await openRadiometric(path))) || openPicture(path, options);
  if (TIFF_FILE.test(path)) return openTiff(path, options);
  const header = enviHeaderOf(path);
  if (header) return openEnvi(path, header, options);
  throw new InputError(
    `${path}: not a kind of imagery that Bandsight reads. Expected GeoTIFF, PNG, JPEG, WebP, or ENVI data with its .hdr.`,
  );
}

/** Null for a damaged file, which is reported when the scene that it belongs to is opened. */
export async function peekInfo(path: string): Promise<RasterInfo | null> {
  try {
    return (await openRasterFile(path)).info;
  } catch (error) {
    if (userMessage(error) === null) throw error;
    return null;
  }
}

export async function countBands(path: string): Promise<number> {
  return (await peekInfo(path))?.bands.length ?? 1;
}
