import { inflateSync } from 'node:zlib';
import { pngKernels } from '#main/kernels/png';
import type { Size } from '#main/shared/window';
import type { ReadAt } from '../binary-file';

/**
 * A PNG of whole 8- or 16-bit samples, without interlacing, palette, colour key or EXIF, which is what cameras and data
 * sets write. Decoding is nearly all of the time that a flight takes, and this is three times as fast as sharp.
 */
export interface PlainPng extends Size {
  sampleBytes: 1 | 2;
  /** Alpha included. */
  channels: number;
  compressed: Buffer[];
}

/** The signature, then the length and name of the header chunk. */
const START = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
const PNG_HEADER_BYTES = 33;
const CHANNELS_BY_COLOUR_TYPE: Record<number, number> = { 0: 1, 2: 3, 4: 2, 6: 4 };

/** Null for any other picture. */
export function parsePlainPng(file: Buffer): PlainPng | null {
  if (file.length < PNG_HEADER_BYTES || !START.equals(file.subarray(0, START.length))) return null;
  const [depth, colourType, , , interlaced] = file.subarray(24, 29);
  const channels = CHANNELS_BY_COLOUR_TYPE[colourType];
  if (!channels || interlaced || (depth !== 8 && depth !== 16)) return null;
  const compressed: Buffer[] = [];
  for (let chunk = 8; chunk + 8 <= file.length; chunk += 12 + file.readUInt32BE(chunk)) {
    const name = file.toString('latin1', chunk + 4, chunk + 8);
    if (name === 'tRNS' || (name === 'eXIf' && compressed.length === 0)) return null;
    if (name === 'IDAT') compressed.push(file.subarray(chunk + 8, chunk + 8 + file.readUInt32BE(chunk)));
  }
  return {
    width: file.readUInt32BE(16),
    height: file.readUInt32BE(20),
    sampleBytes: depth === 8 ? 1 : 2,
    channels,
    compressed,
  };
}

/** The same from only the start of a file, and so without its data or a look for a colour key. */
export function peekPlainPng(readAt: ReadAt, fileBytes: number): PlainPng | null {
  const read = (position: number, length: number): Buffer =>
    readAt(position, Buffer.alloc(Math.min(length, fileBytes - position))) as Buffer;
  const png = parsePlainPng(read(0, PNG_HEADER_BYTES));
  for (let chunk = PNG_HEADER_BYTES; png && chunk + 8 <= fileBytes; ) {
    const head = read(chunk, 8);
    const name = head.toString('latin1', 4);
    if (name === 'eXIf') return null;
    if (name === 'IDAT') break;
    chunk += 12 + head.readUInt32BE(0);
  }
  return png;
}

/** Interleaved samples. Throws if the data fails its checksum or is not of the declared size. */
export function decodePlainPng({
  width,
  height,
  sampleBytes,
  channels,
  compressed,
}: PlainPng): Uint8Array | Uint16Array {
  const size = width * height * channels * sampleBytes;
  const filtered = inflateSync(Buffer.concat(compressed), {
    chunkSize: size + height + 64,
    maxOutputLength: size + height,
  });
  const bytes = Buffer.alloc(size);
  pngKernels.unfilter(filtered, height, channels * sampleBytes, bytes);
  return sampleBytes === 1 ? bytes : new Uint16Array(bytes.swap16().buffer);
}
