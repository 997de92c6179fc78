import type { Size } from '#main/shared/window';
import { loadSharp } from './sharp';

/** Interleaved 8-bit pixels: grey, RGB or RGBA, as their length tells. */
export interface Picture extends Size {
  pixels: Uint8Array | Uint8ClampedArray;
}

/** JPEG cannot be transparent, and shows `background` there. */
export function encodePicture(
  { pixels, width, height }: Picture,
  format: 'png' | 'jpeg',
  background: string = '#000',
): Promise<Buffer> {
  const channels = (pixels.length / (width * height)) as 1 | 3 | 4;
  return loadSharp()(pixels, { raw: { width, height, channels } })
    .flatten(format === 'jpeg' && { background })
    .toColourspace(channels === 1 ? 'b-w' : 'srgb')
    .toFormat(format, format === 'png' ? { compressionLevel: 3 } : { quality: 85 })
    .toBuffer();
}
