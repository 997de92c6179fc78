import type { FileHandle } from 'node:fs/promises';
import type { Size } from '#main/shared/window';
import type { Tags } from './write-tags';

/** Coded tiles, one after another, with the index and the length of each. */
export interface TileBatch {
  bytes: Uint8Array;
  indices: number[];
  lengths: number[];
}

/** Fractions, each as its numerator and then its denominator. */
export class Rationals extends Uint32Array {}

const FIELD_TYPES: Record<string, number> = {
  Uint8Array: 1,
  Buffer: 2,
  Uint16Array: 3,
  Uint32Array: 4,
  [Rationals.name]: 5,
  Float64Array: 12,
  BigUint64Array: 16,
};

/** Appends tiles in any order, then each level's directory. The file is a sound TIFF after every level. */
export class TiffWriter {
  private end: number = 16;
  /** Where the offset of the next directory goes. */
  private link: number;
  private offsets: number[] = [];
  private lengths: number[] = [];
  /** The bytes of an offset: 8 in a BigTIFF. */
  private readonly word: 4 | 8;

  constructor(
    private readonly file: FileHandle,
    isBig: boolean,
  ) {
    this.word = isBig ? 8 : 4;
    this.link = this.word;
  }

  async addTiles({ bytes, indices, lengths }: TileBatch): Promise<void> {
    const start = this.end;
    for (const [at, index] of indices.entries()) {
      this.offsets[index] = this.end;
      this.lengths[index] = lengths[at];
      this.end += lengths[at];
    }
    await this.writeAt(start, bytes);
  }

  /** Ends the level whose tiles have been added. All but the first are overviews. */
  async endLevel({ width, height }: Size, tags: Tags): Promise<void> {
    const isFirst = this.link === this.word;
    const start = this.end + (this.end % 2);
    const { bytes, linkAt } = encodeDirectory(
      start,
      {
        ...tags,
        254: Uint32Array.of(isFirst ? 0 : 1), // NewSubfileType
        256: Uint32Array.of(width), // ImageWidth
        257: Uint32Array.of(height), // ImageLength
        324: this.word === 8 ? BigUint64Array.from(this.offsets, BigInt) : Uint32Array.from(this.offsets), // TileOffsets
        325: Uint32Array.from(this.lengths), // TileByteCounts
      },
      this.word,
    );
    if (isFirst) await this.writeAt(0, Buffer.from(this.word === 8 ? '49492b0008000000' : '49492a00', 'hex'));
    await this.writeAt(start, bytes);
    await this.writeAt(this.link, unsigned(start, this.word));
    [this.link, this.end, this.offsets, this.lengths] = [linkAt, start + bytes.length, [], []];
  }

  private async writeAt(position: number, bytes: Uint8Array): Promise<void> {
    // A filling disk takes part of a write, and reports the fault only on the next.
    for (let done = 0; done < bytes.length; ) {
      done += (await this.file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
    }
  }
}

/** A directory that will lie at `start`, with its values after it. `word` is the bytes of an offset. */
export function encodeDirectory(start: number, tags: Tags, word: 4 | 8): { bytes: Buffer; linkAt: number } {
  // Whole-number keys come in rising order, as TIFF requires.
  const entries = Object.entries(tags).flatMap(([tag, value]) =>
    value === undefined ? [] : [{ tag, value }],
  );
  const table = [unsigned(entries.length, word === 8 ? 8 : 2)];
  const linkAt = start + table[0].length + entries.length * (4 + 2 * word);
  const values: Buffer[] = [];
  let next = linkAt + word;
  for (const { tag, value } of entries) {
    const array = typeof value === 'string' ? Buffer.from(`${value}\0`) : value;
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    const padded = Buffer.concat([bytes], Math.max(word, bytes.length + (bytes.length % 2)));
    table.push(
      unsigned(Number(tag), 2),
      unsigned(FIELD_TYPES[array.constructor.name], 2),
      unsigned(array instanceof Rationals ? array.length / 2 : array.length, word),
    );
    table.push(padded.length === word ? padded : unsigned(next, word));
    if (padded.length === word) continue;
    values.push(padded);
    next += padded.length;
  }
  return { bytes: Buffer.concat([...table, unsigned(0, word), ...values]), linkAt };
}

function unsigned(value: number, size: number): Buffer {
  const bytes = Buffer.alloc(size);
  bytes.writeUIntLE(value, 0, Math.min(size, 6));
  return bytes;
}
