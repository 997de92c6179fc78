import type { Metadata, Sharp } from 'sharp';
import { InputError } from '#main/model/input-error';
import type { Plane } from '#main/model/raster';
import { areaOf, type Size } from '#main/model/window';
import { loadSharp } from './sharp';

/** Pictures are decoded whole. Larger imagery belongs in a GeoTIFF, which is read in blocks. */
const MAX_PIXELS = 128e6;

export const PICTURE_FILE: RegExp = /\.(png|jpe?g|webp)$/i;

export interface PictureHeader extends Size {
  sampleType: 'uint8' | 'uint16';
  /** Colour channels, without alpha. */
  channels: 1 | 3;
  hasAlpha: boolean;
}

async function withPicture<T>(path: string, use: (picture: Sharp) => Promise<T>): Promise<T> {
  try {
    // A colour profile would change the measured values.
    return await use(loadSharp()(path, { ignoreIcc: true, failOn: 'error', limitInputPixels: MAX_PIXELS }));
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0];
    if (cause.includes('pixel limit')) {
      throw new InputError(
        `${path}: pictures may hold ${MAX_PIXELS / 1e6} megapixels. Save it as a GeoTIFF.`,
      );
    }
    throw new InputError(`${path}: the picture is truncated or damaged (${cause}).`);
  }
}

export async function readPictureHeader(path: string): Promise<PictureHeader> {
  const { width, height, depth, channels, hasAlpha }: Metadata = await withPicture(path, (picture) =>
    picture.metadata(),
  );
  return {
    width,
    height,
    sampleType: depth === 'ushort' ? 'uint16' : 'uint8',
    channels: channels < 3 ? 1 : 3,
    hasAlpha,
  };
}

/** The colour channels at their stored depth. Wholly transparent pixels are invalid. */
export async function readPicturePlanes(path: string, header: PictureHeader): Promise<Plane[]> {
  const deep = header.sampleType === 'uint16';
  const { data, info } = await withPicture(path, async (picture) => {
    // Left to itself, sharp would convert to 8-bit sRGB. It drops alpha from grey, so those stay RGBA.
    const grey = header.channels === 1 && !header.hasAlpha;
    return picture
      .toColourspace(deep ? (grey ? 'grey16' : 'rgb16') : grey ? 'b-w' : 'srgb')
      .raw({ depth: deep ? 'ushort' : 'uchar' })
      .toBuffer({ resolveWithObject: true });
  });
  const pixels = areaOf(header);
  const samples = deep ? new Uint16Array(data.buffer, data.byteOffset, pixels * info.channels) : data;
  if (info.channels === 1) return [new Float32Array(samples)];
  return Array.from({ length: header.channels }, (_, channel) => {
    const plane = new Float32Array(pixels);
    for (let i = 0, at = 0; i < pixels; i++, at += info.channels) {
      plane[i] = header.hasAlpha && samples[at + 3] === 0 ? Number.NaN : samples[at + channel];
    }
    return plane;
  });
}

/** Any picture as 8-bit RGBA, whether it was saved as colour, palette or grey. */
export async function readPictureColours(path: string): Promise<Size & { rgba: Uint8Array }> {
  const { data, info } = await withPicture(path, (picture) =>
    picture.toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true }),
  );
  return { width: info.width, height: info.height, rgba: data };
}
