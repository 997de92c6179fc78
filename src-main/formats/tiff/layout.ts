import type { SampleType } from '#main/shared/band';
import { InputError } from '#main/shared/input-error';
import type { Size } from '#main/shared/window';
import { truncated } from '../binary-file';
import { checkRasterSize } from '../raster-limits';
import { SAMPLE_TYPES } from '../samples';
import type { Directory } from './directories';

/** How one picture's samples are cut into chunks, which are tiles or strips, and coded. */
export interface Layout extends Size {
  directory: Directory;
  /** Alpha included. */
  samples: number;
  /** The samples of a pixel that lie in one chunk: all, or one where the bands are stored apart. */
  channels: number;
  bits: number;
  /** What the samples are once decoded. */
  type: SampleType;
  isTiled: boolean;
  chunk: Size;
  across: number;
  down: number;
  offsets: ArrayLike<number>;
  byteCounts: ArrayLike<number>;
  compression: number;
  predictor: number;
  photometric: number;
}

export const UNCOMPRESSED = 1;
export const PHOTOMETRIC = { rgb: 2, palette: 3, mask: 4, yCbCr: 6 } as const;
const MAX_CHUNK_BYTES = 2 ** 30;
/** Uncompressed strips are read in parts of about this size. */
const PART_BYTES = 2 ** 18;

function sampleTypeOf(path: string, format: number, bits: number): SampleType {
  if (format === 1 && bits >= 1 && bits < 16) return bits > 8 ? 'uint16' : 'uint8';
  if (format === 3 && bits === 16) return 'float32';
  // 64-bit whole numbers have no type of their own here.
  if (format <= 2 && bits === 64) return 'float64';
  const found = Object.entries(SAMPLE_TYPES).find(
    ([, type]) => type.format === format && 8 * type.bytes === bits,
  );
  if (found) return found[0] as SampleType;
  throw new InputError(
    `${path}: ${bits}-bit samples of format ${format} are not read. Save them as whole or floating-point numbers.`,
  );
}

export function rowBytesOf({ chunk, channels, bits }: Layout): number {
  return Math.ceil((chunk.width * channels * bits) / 8);
}

/** Some writers put a whole band in one strip. Without compression, any of its rows can be read alone. */
function inShortStrips(layout: Layout): Layout {
  const rowBytes = rowBytesOf(layout);
  const rows = 2 ** Math.max(0, Math.floor(Math.log2(PART_BYTES / rowBytes)));
  if (layout.isTiled || layout.compression !== UNCOMPRESSED || layout.down > 1 || rows >= layout.height)
    return layout;
  const down = Math.ceil(layout.height / rows);
  const parts = { length: down * (layout.samples / layout.channels) };
  const strip = (part: number): number => Math.floor(part / down);
  const skipped = (part: number): number => (part % down) * rows * rowBytes;
  return {
    ...layout,
    chunk: { width: layout.width, height: rows },
    down,
    offsets: Float64Array.from(parts, (_, part) => layout.offsets[strip(part)] + skipped(part)),
    byteCounts: Float64Array.from(parts, (_, part) =>
      Math.min(
        rows * rowBytes,
        layout.byteCounts[strip(part)] && Math.max(1, layout.byteCounts[strip(part)] - skipped(part)),
      ),
    ),
  };
}

function checkChunks({ directory: { path, fileBytes }, offsets, byteCounts, ...layout }: Layout): void {
  const count = layout.across * layout.down * (layout.samples / layout.channels);
  if (!(count >= 1 && offsets.length >= count && byteCounts.length >= count)) {
    throw new InputError(
      `${path}: the header is damaged. Its size needs ${count} blocks, but it lists ${offsets.length}.`,
    );
  }
  let end = 0;
  for (let index = 0; index < count; index++) end = Math.max(end, offsets[index] + byteCounts[index]);
  if (!(end <= fileBytes)) throw truncated(path, end, fileBytes);
}

/** A tag may be of any type, but a size, a code or a place in the file must be a whole number from zero up. */
function wholeNumbers(directory: Directory, name: string): ArrayLike<number> {
  const values = directory.numbers(name);
  for (let index = 0; index < values.length; index++)
    if (!Number.isSafeInteger(values[index]) || values[index] < 0)
      throw new InputError(`${directory.path}: the header is damaged. Its ${name} is ${values[index]}.`);
  return values;
}

export function layoutOf(directory: Directory): Layout {
  const { path } = directory;
  const tag = (name: string, fallback: number = 0): number => wholeNumbers(directory, name)[0] ?? fallback;
  const width = tag('ImageWidth');
  const height = tag('ImageLength');
  const samples = tag('SamplesPerPixel', 1);
  checkRasterSize(path, { width, height }, samples);
  const isTiled = directory.has('TileWidth');
  const chunk = isTiled
    ? { width: tag('TileWidth'), height: tag('TileLength') }
    : { width, height: Math.min(tag('RowsPerStrip') || height, height) };
  checkRasterSize(path, chunk, samples);
  const bits = tag('BitsPerSample', 1);
  const lists = isTiled && directory.has('TileOffsets') ? 'Tile' : 'Strip';
  const whole: Layout = {
    directory,
    width,
    height,
    samples,
    bits,
    isTiled,
    chunk,
    channels: tag('PlanarConfiguration') === 2 ? 1 : samples,
    // Format 4 is "undefined", which readers take as unsigned.
    type: sampleTypeOf(path, tag('SampleFormat', 1) === 4 ? 1 : tag('SampleFormat', 1), bits),
    across: Math.ceil(width / chunk.width),
    down: Math.ceil(height / chunk.height),
    offsets: wholeNumbers(directory, `${lists}Offsets`),
    byteCounts: wholeNumbers(directory, `${lists}ByteCounts`),
    compression: tag('Compression', UNCOMPRESSED),
    predictor: tag('Predictor', 1),
    photometric: tag('PhotometricInterpretation', 1),
  };
  checkChunks(whole);
  const layout = inShortStrips(whole);
  if (
    layout.chunk.width * layout.chunk.height * layout.channels * SAMPLE_TYPES[layout.type].bytes >
    MAX_CHUNK_BYTES
  ) {
    throw new InputError(`${path}: one of its blocks holds more than 1 GB. Save it with tiles.`);
  }
  return layout;
}
