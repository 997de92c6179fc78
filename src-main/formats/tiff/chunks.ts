import { sampleKernels } from '#main/kernels/samples';
import { tiffKernels } from '#main/kernels/tiff';
import { InputError } from '#main/shared/input-error';
import { areaOf, intersect, type Window, wholeWindow } from '#main/shared/window';
import { type ReadAt, withBinaryFile } from '../binary-file';
import { Cache } from '../cache';
import { allocateValues, SAMPLE_TYPES, swapBytes, unpackBand, type Values } from '../samples';
import { CODECS, type Codec } from './codecs';
import { type Layout, rowBytesOf, UNCOMPRESSED } from './layout';

/** Chunks that a read used only in part; the next read is likely to want the rest. */
const partlyRead = new Cache<Uint8Array>('chunk');
/** Room for a codec's tables before the first row's data. */
const LEAD_BYTES = 1024;

function halfToFloat(half: number): number {
  const exponent = (half >> 10) & 31;
  const fraction = (half & 1023) / 1024;
  const size =
    exponent === 31 ? Number.NaN : exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14;
  return half >> 15 ? -size : size;
}

/** Samples of a width that no kernel takes, as the layout's type. */
function widen(
  bytes: Uint8Array,
  rows: number,
  { bits, type, chunk, channels, directory }: Layout,
): Uint8Array {
  const isWhole = directory.numbers('SampleFormat')[0] !== 3;
  if (bits === 64 && isWhole) {
    const Wide = directory.numbers('SampleFormat')[0] === 2 ? BigInt64Array : BigUint64Array;
    return new Uint8Array(Float64Array.from(new Wide(new Uint8Array(bytes).buffer), Number).buffer);
  }
  if (bits === 8 * SAMPLE_TYPES[type].bytes) return bytes;
  if (!isWhole)
    return new Uint8Array(
      Float32Array.from(new Uint16Array(new Uint8Array(bytes).buffer), halfToFloat).buffer,
    );
  const wide = new Uint8Array(chunk.width * channels * rows * SAMPLE_TYPES[type].bytes);
  sampleKernels.widenBits(bytes, bits, chunk.width * channels, rows, wide);
  return wide;
}

/** The first rows of a chunk as little-endian samples. */
async function decodeChunk(layout: Layout, index: number, rows: number, readAt: ReadAt): Promise<Uint8Array> {
  const { directory, bits, predictor, compression } = layout;
  const { decode, isStream, isWhole } = CODECS[compression] as Codec;
  const size = rows * rowBytesOf(layout);
  const needed =
    compression === UNCOMPRESSED
      ? size
      : isStream && !isWhole && rows === 1
        ? 2 * size + LEAD_BYTES
        : Infinity;
  const data = readAt(
    layout.offsets[index],
    Buffer.allocUnsafeSlow(Math.min(needed, layout.byteCounts[index])),
  );
  try {
    const bytes = (await decode(data, size, layout)).subarray(0, size);
    if (bytes.length < size) throw new Error(`expected ${size} bytes, got ${bytes.length}`);
    if (isStream && bits % 8 === 0) {
      const isPredicted = predictor > 1 && compression !== UNCOMPRESSED && compression !== 32773;
      if (!directory.littleEndian && !(isPredicted && predictor === 3)) swapBytes(bytes, bits / 8);
      if (isPredicted)
        tiffKernels.undoPredictor(bytes, predictor, layout.chunk.width, layout.channels, bits / 8);
    }
    return widen(bytes, rows, layout);
  } catch (error) {
    throw new InputError(
      `${directory.path}: block ${index} is damaged (${(error as Error).message.split('\n')[0]}).`,
    );
  }
}

export interface ChunkRequest {
  window: Window;
  /** Positions among a pixel's samples. */
  samples: number[];
  noData: number;
  exact: boolean;
  /** The window lies in the first row of its chunks, and the other rows will not be wanted. */
  firstRow?: boolean;
}

/** A plane for each sample. `key` names this picture of this version of the file. */
export function readChunks(
  layout: Layout,
  key: string,
  { window, samples, noData, exact, firstRow }: ChunkRequest,
): Promise<Values[]> {
  const { chunk, channels, type, across, down } = layout;
  const planes = samples.map(() => allocateValues(areaOf(window), exact));
  const inside = intersect(window, wholeWindow(layout));
  // An overview whose size was rounded down is a pixel short.
  if (areaOf(inside) < areaOf(window)) for (const plane of planes) plane.fill(Number.NaN);
  const isApart = channels < layout.samples;

  async function copyChunk(column: number, row: number, readAt: ReadAt): Promise<void> {
    const place = intersect(
      { ...chunk, x: column * chunk.width, y: row * chunk.height },
      wholeWindow(layout),
    );
    const isUsedUp = firstRow || areaOf(intersect(place, window)) === areaOf(place);
    let bytes: Uint8Array | undefined;
    for (const [at, sample] of samples.entries()) {
      const index = ((isApart ? sample : 0) * down + row) * across + column;
      // A chunk that was never written holds no-data, or else zeros.
      if (layout.byteCounts[index] === 0) {
        const zero = { bytes: new Uint8Array(8), type, window: place, pixelStep: 0, rowStep: 0 };
        unpackBand(
          { ...zero, noData: layout.directory.has('GDAL_NODATA') ? 0 : Number.NaN },
          0,
          planes[at],
          window,
        );
        continue;
      }
      if (isApart || !bytes) {
        bytes =
          partlyRead.get(`${key} ${index}`) ??
          (await decodeChunk(layout, index, firstRow ? 1 : place.height, readAt));
        if (!isUsedUp) partlyRead.set(`${key} ${index}`, bytes, bytes.length);
      }
      const block = {
        bytes,
        type,
        window: place,
        pixelStep: channels,
        rowStep: chunk.width * channels,
        noData,
      };
      unpackBand(block, isApart ? 0 : sample, planes[at], window);
    }
  }

  return withBinaryFile(layout.directory.path, async (readAt) => {
    for (
      let row = Math.floor(inside.y / chunk.height);
      areaOf(inside) && row * chunk.height < inside.y + inside.height;
      row++
    ) {
      for (
        let column = Math.floor(inside.x / chunk.width);
        column * chunk.width < inside.x + inside.width;
        column++
      ) {
        await copyChunk(column, row, readAt);
      }
    }
    return planes;
  });
}
