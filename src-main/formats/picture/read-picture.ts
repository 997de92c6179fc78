import { readFileSync, statSync } from 'node:fs';
import type { Sharp } from 'sharp';
import { InputError } from '#main/shared/input-error';
import type { Plane } from '#main/shared/raster';
import { areaOf, type Size, wholeWindow } from '#main/shared/window';
import { allocateValues, keepCovered, type SampleBlock, unpackBand } from '../samples';
import { decodePlainPng, parsePlainPng } from './plain-png';
import { loadSharp } from './sharp';

/** Pictures are decoded whole. Larger imagery belongs in a GeoTIFF, which is read in blocks. */
const MAX_PIXELS = 128e6;
const MAX_FILE_BYTES = 2 ** 30;

export const PICTURE_FILE: RegExp = /\.(png|jpe?g|webp)$/i;

export interface PictureHeader extends Size {
  sampleBytes: 1 | 2;
  /** Grey, grey and alpha, RGB, or RGBA. */
  channels: number;
}

/** Interleaved, at the stored depth. */
export interface PictureSamples extends PictureHeader {
  samples: Uint8Array | Uint16Array;
}

function tooLarge(path: string): InputError {
  return new InputError(
    `${path}: a picture may hold ${MAX_PIXELS / 1e6} megapixels and 1 GB. Save it as a GeoTIFF.`,
  );
}

async function withFile<T>(path: string, use: (file: Buffer) => Promise<T>): Promise<T> {
  if (statSync(path).size > MAX_FILE_BYTES) throw tooLarge(path);
  const file = readFileSync(path);
  return use(file).catch((error: Error) => {
    if (error instanceof InputError) throw error;
    throw new InputError(`${path}: the picture is truncated or damaged (${error.message.split('\n')[0]}).`);
  });
}

/** A colour profile would change the measured values. */
const inSharp = (file: Buffer): Sharp =>
  loadSharp()(file, { ignoreIcc: true, failOn: 'error', limitInputPixels: false });

async function headerOf(path: string, file: Buffer): Promise<PictureHeader> {
  const found = parsePlainPng(file) ?? (await inSharp(file).metadata());
  if (areaOf(found) > MAX_PIXELS) throw tooLarge(path);
  if (areaOf(found) === 0) throw new Error('no pixels');
  const { width, height, channels } = found;
  return {
    width,
    height,
    channels,
    sampleBytes: 'sampleBytes' in found ? found.sampleBytes : found.depth === 'ushort' ? 2 : 1,
  };
}

export function readPictureHeader(path: string): Promise<PictureHeader> {
  return withFile(path, (file) => headerOf(path, file));
}

export function readPictureSamples(path: string): Promise<PictureSamples> {
  return withFile(path, async (file) => {
    const header = await headerOf(path, file);
    const png = parsePlainPng(file);
    if (png) return { ...header, samples: decodePlainPng(png) };
    // Left to itself, sharp would convert to 8-bit sRGB. It drops alpha from grey, so that is read as RGBA.
    const deep = header.sampleBytes === 2;
    const grey = header.channels === 1;
    const { data, info } = await inSharp(file)
      .toColourspace(deep ? (grey ? 'grey16' : 'rgb16') : grey ? 'b-w' : 'srgb')
      .raw({ depth: deep ? 'ushort' : 'uchar' })
      .toBuffer({ resolveWithObject: true });
    const samples = deep ? new Uint16Array(data.buffer, data.byteOffset, data.length / 2) : data;
    return { ...header, channels: info.channels, samples };
  });
}

/** One plane for grey and three for colour. Wholly transparent pixels are invalid. */
export function toPlanes({ samples, channels, width, height, sampleBytes }: PictureSamples): Plane[] {
  const window = wholeWindow({ width, height });
  const block: SampleBlock = {
    bytes: new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength),
    type: sampleBytes === 2 ? 'uint16' : 'uint8',
    window,
    pixelStep: channels,
    rowStep: width * channels,
    noData: Number.NaN,
  };
  const planes = Array.from({ length: channels }, (_, channel) => {
    const plane = allocateValues(areaOf(window), false) as Plane;
    unpackBand(block, channel, plane, window);
    return plane;
  });
  const alpha = channels % 2 === 0 && planes.pop();
  if (alpha) for (const plane of planes) keepCovered(alpha, plane);
  return planes;
}
