import { readFileSync, statSync } from 'node:fs';
import pLimit from 'p-limit';
import type { Metadata, Sharp } from 'sharp';
import { pixelKernels } from '#main/kernels/pixels';
import { InputError, userMessage } from '#main/shared/input-error';
import type { Plane } from '#main/shared/raster';
import { areaOf, type Size, type Window, wholeWindow } from '#main/shared/window';
import { withBinaryFile } from '../binary-file';
import { allocateValues, keepCovered, type SampleBlock, unpackBand } from '../samples';
import { decodePlainPng, type PlainPng, parsePlainPng, peekPlainPng } from './plain-png';
import { loadSharp } from './sharp';

/** Pictures are decoded whole. Larger imagery belongs in a GeoTIFF, which is read in blocks. */
const MAX_PIXELS = 128e6;
const MAX_FILE_BYTES = 2 ** 30;

export const PICTURE_FILE: RegExp = /\.(png|jpe?g|webp)$/i;

export interface PictureHeader extends Size {
  sampleBytes: 1 | 2;
  /** Grey, grey and alpha, RGB, or RGBA. */
  channels: number;
  /** The EXIF orientation by which it is turned, from 2 to 8. Its size is as it is shown. */
  orientation?: number;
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

async function namingDamage<T>(path: string, read: () => Promise<T>): Promise<T> {
  if (statSync(path).size > MAX_FILE_BYTES) throw tooLarge(path);
  return read().catch((error: Error) => {
    if (userMessage(error) !== null) throw error;
    throw new InputError(`${path}: the picture is truncated or damaged (${error.message.split('\n')[0]}).`);
  });
}

/** A colour profile would change the measured values. */
const inSharp = (path: string, autoOrient: boolean = false): Sharp =>
  loadSharp()(path, { autoOrient, ignoreIcc: true, failOn: 'error', limitInputPixels: false });

/** Reads only the start of the file, so a PNG's colour key is not counted among its channels. */
export function readPictureHeader(path: string, isUnturned: boolean = false): Promise<PictureHeader> {
  return namingDamage(path, async () => {
    const png = await withBinaryFile(path, (readAt) => peekPlainPng(readAt, statSync(path).size));
    return checked(path, png ?? (await inSharp(path).metadata()), isUnturned);
  });
}

function checked(path: string, found: PlainPng | Metadata, isUnturned: boolean): PictureHeader {
  if (areaOf(found) > MAX_PIXELS) throw tooLarge(path);
  if (areaOf(found) === 0) throw new Error('no pixels');
  const { width, height, channels } = found;
  const sampleBytes = 'sampleBytes' in found ? found.sampleBytes : found.depth === 'ushort' ? 2 : 1;
  if (isUnturned || !('autoOrient' in found) || !found.orientation || found.orientation === 1)
    return { width, height, channels, sampleBytes };
  return { ...found.autoOrient, channels, sampleBytes, orientation: found.orientation };
}

export function decodedBytes(header: PictureHeader): number {
  return areaOf(header) * header.channels * header.sampleBytes;
}

async function decode(path: string, isUnturned: boolean): Promise<PictureSamples> {
  const png = /\.png$/i.test(path) && parsePlainPng(readFileSync(path));
  if (png) return { ...checked(path, png, isUnturned), samples: decodePlainPng(png) };
  const header = checked(path, await inSharp(path).metadata(), isUnturned);
  // Left to itself, sharp would convert to 8-bit sRGB. It drops alpha from grey, so that is read as RGBA.
  const deep = header.sampleBytes === 2;
  const grey = header.channels === 1;
  const { data, info } = await inSharp(path, !isUnturned)
    .toColourspace(deep ? (grey ? 'grey16' : 'rgb16') : grey ? 'b-w' : 'srgb')
    .raw({ depth: deep ? 'ushort' : 'uchar' })
    .toBuffer({ resolveWithObject: true });
  const samples = deep ? new Uint16Array(data.buffer, data.byteOffset, data.length / 2) : data;
  return { ...header, channels: info.channels, samples };
}

/** A thread decodes one picture at a time, since each is held whole. */
const inTurn = pLimit(1);

/** The picture as it is shown, which is what labels are drawn on. */
export function readPictureSamples(path: string, isUnturned: boolean = false): Promise<PictureSamples> {
  return namingDamage(path, () => inTurn(decode, path, isUnturned));
}

/** Some channels of a window; by default one plane for grey and three for colour. Transparent pixels are invalid. */
export function toPlanes(
  { samples, channels, width, height, sampleBytes }: PictureSamples,
  window: Window = wholeWindow({ width, height }),
  wanted: number[] = channels < 3 ? [0] : [0, 1, 2],
): Plane[] {
  const block: SampleBlock = {
    bytes: new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength),
    type: sampleBytes === 2 ? 'uint16' : 'uint8',
    window: wholeWindow({ width, height }),
    pixelStep: channels,
    rowStep: width * channels,
    noData: Number.NaN,
  };
  function unpack(channel: number): Plane {
    const plane = allocateValues(areaOf(window), false) as Plane;
    unpackBand(block, channel, plane, window);
    return plane;
  }
  const planes = wanted.map(unpack);
  const alpha = channels % 2 === 0 && unpack(channels - 1);
  if (alpha) for (const plane of planes) keepCovered(alpha, plane);
  return planes;
}

/** As `toPlanes`, for whole rows of the first overview, without making every pixel a float. Null unless it is of opaque bytes. */
export function toHalvedPlanes(
  { samples, channels, width, height }: PictureSamples,
  rows: Window,
  wanted: number[],
): Plane[] | null {
  if (samples instanceof Uint16Array || channels % 2 === 0) return null;
  return wanted.map((channel) => {
    const plane = allocateValues(areaOf(rows), false) as Plane;
    pixelKernels.halveBytes(samples, width, height, channels, channel, rows.y, plane);
    return plane;
  });
}
