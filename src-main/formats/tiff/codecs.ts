import { constants, inflateSync } from 'node:zlib';
import type { ZSTDDecoder } from 'zstddec';
import { tiffKernels } from '#main/kernels/tiff';
import { loadSharp } from '../picture/sharp';
import { type Layout, PHOTOMETRIC, rowBytesOf } from './layout';

export interface Codec {
  /** Gives at least the chunk's first `size` bytes, if the data holds them. */
  decode(data: Uint8Array, size: number, layout: Layout): Uint8Array | Promise<Uint8Array>;
  /** It codes bytes: it follows the file's byte order and predictor. */
  isStream?: boolean;
  /** Though a stream, its start does not decode without the rest. */
  isWhole?: boolean;
  isLossy?: boolean;
}

function inflate(data: Uint8Array, size: number, layout: Layout): Uint8Array {
  const whole = rowBytesOf(layout) * layout.chunk.height;
  const finishFlush = size < whole ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
  return inflateSync(data, { chunkSize: size + 64, maxOutputLength: whole + 1024, finishFlush });
}

function inKernel(name: 'decodeLzw' | 'decodePackBits'): Codec['decode'] {
  return (data, size) => {
    const out = Buffer.allocUnsafeSlow(size);
    return out.subarray(0, tiffKernels[name](data, out));
  };
}

let zstd: Promise<ZSTDDecoder> | undefined;

/** In one call, which gives nothing for damaged data or more than `most` bytes. The streaming one would spin for ever. */
async function unzstd(data: Uint8Array, most: number): Promise<Uint8Array> {
  zstd ??= import('zstddec').then(async ({ ZSTDDecoder }) => {
    const decoder = new ZSTDDecoder();
    await decoder.init();
    return decoder;
  });
  return (await zstd).decode(data, most);
}

/** Adobe's marker, saying that the channels were coded as they are and not as YCbCr. */
const UNTRANSFORMED = Buffer.from('ffee000e41646f626500640000000000', 'hex');

async function decodeJpeg(
  data: Uint8Array,
  _: number,
  { directory, channels, photometric, chunk }: Layout,
): Promise<Uint8Array> {
  // The shared tables are a JPEG of their own, whose start and end markers are dropped.
  const tables = Uint8Array.from(directory.numbers('JPEGTables')).subarray(2, -2);
  const marker = photometric === PHOTOMETRIC.yCbCr ? [] : [UNTRANSFORMED];
  const jpeg = Buffer.concat([data.subarray(0, 2), ...marker, tables, data.subarray(2)]);
  const space = channels === 1 ? 'b-w' : channels === 4 ? 'cmyk' : 'srgb';
  const pixels = await loadSharp()(jpeg, {
    ignoreIcc: true,
    failOn: 'error',
    limitInputPixels: chunk.width * (chunk.height + 16),
  })
    .pipelineColourspace(space)
    .toColourspace(space)
    .raw()
    .toBuffer();
  // Four channels are taken for inks, which the decoder inverts.
  return channels === 4 ? pixels.map((value) => 255 - value) : pixels;
}

function decodeWebp(data: Uint8Array, _: number, { channels, chunk }: Layout): Promise<Uint8Array> {
  const picture = loadSharp()(data, { ignoreIcc: true, limitInputPixels: chunk.width * chunk.height });
  return (channels === 4 ? picture.ensureAlpha() : picture.removeAlpha()).raw().toBuffer();
}

async function decodeLerc(data: Uint8Array, size: number, layout: Layout): Promise<Uint8Array> {
  const lerc = await import('lerc');
  await lerc.load();
  const largest = 2 * rowBytesOf(layout) * layout.chunk.height + 1024;
  const wrapping = layout.directory.numbers('LercParameters')[1];
  const blob =
    wrapping === 1
      ? inflateSync(data, { maxOutputLength: largest })
      : wrapping === 2
        ? await unzstd(data, largest)
        : data;
  const { width, height, depthCount } = lerc.getBlobInfo(blob);
  if (width !== layout.chunk.width || height > layout.chunk.height || depthCount > layout.channels)
    throw new Error('a block of another size');
  const {
    pixels: [values],
    mask,
  } = lerc.decode(blob, { returnInterleaved: true });
  const isFloat = values instanceof Float32Array || values instanceof Float64Array;
  // LERC keeps an all-or-nothing alpha as its mask, and NaN too.
  if (depthCount < layout.channels) {
    return Uint8Array.from({ length: size }, (_, at) => {
      const pixel = Math.floor(at / layout.channels);
      const channel = at % layout.channels;
      return channel < depthCount ? values[pixel * depthCount + channel] : mask?.[pixel] === 0 ? 0 : 255;
    });
  }
  for (let pixel = 0; isFloat && mask && pixel < mask.length; pixel++) {
    if (!mask[pixel]) values.fill(Number.NaN, pixel * depthCount, (pixel + 1) * depthCount);
  }
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}

/** By the value of the Compression tag. */
export const CODECS: Record<number, Codec | undefined> = {
  1: { decode: (data) => data, isStream: true },
  5: { decode: inKernel('decodeLzw'), isStream: true },
  7: { decode: decodeJpeg, isLossy: true },
  8: { decode: inflate, isStream: true },
  32773: { decode: inKernel('decodePackBits'), isStream: true },
  32946: { decode: inflate, isStream: true },
  34887: { decode: decodeLerc },
  50000: {
    decode: (data, _, layout) => unzstd(data, rowBytesOf(layout) * layout.chunk.height),
    isStream: true,
    isWhole: true,
  },
  50001: { decode: decodeWebp, isLossy: true },
};
