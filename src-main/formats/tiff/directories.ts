import { statSync } from 'node:fs';
import type { ImageFileDirectory } from 'geotiff';
import { InputError, userMessage } from '#main/shared/input-error';
import { truncated, withBinaryFile } from '../binary-file';

/** One picture of a TIFF: the full one, an overview or a mask. */
export interface Directory {
  path: string;
  fileBytes: number;
  littleEndian: boolean;
  has(tag: string): boolean;
  /** Empty where the tag is absent. */
  numbers(tag: string): ArrayLike<number>;
  text(tag: string): string;
  geoKeys(): Record<string, number | string | ArrayLike<number>>;
}

/** Enough for every overview and its mask. Further pages are not read. */
const MAX_DIRECTORIES = 48;
const MAX_TAG_BYTES = 64 * 2 ** 20;
/** The parser reads ahead by up to this much, which may pass the end of a sound file. */
const READ_AHEAD = 4096;
const XMP_TAG = 700;

function wrap(
  tags: ImageFileDirectory,
  file: Pick<Directory, 'path' | 'fileBytes' | 'littleEndian'>,
): Directory {
  const value = (tag: string): number | string | ArrayLike<number> | undefined =>
    tags.getValue((tag === 'XMP' ? XMP_TAG : tag) as never);
  return {
    ...file,
    has: (tag) => value(tag) !== undefined,
    numbers(tag) {
      const found = value(tag) ?? '';
      return typeof found === 'number' ? [found] : typeof found === 'string' ? [] : found;
    },
    text(tag) {
      const found = value(tag) ?? '';
      return (
        typeof found === 'object' ? Buffer.from(Uint8Array.from(found)).toString() : String(found)
      ).replaceAll('\0', '');
    },
    geoKeys: () => tags.parseGeoKeyDirectory() ?? {},
  };
}

/** Runs a step of reading a header, and reports whatever goes wrong in it as damage to the file. */
export async function readingHeader<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (userMessage(error) !== null) throw error;
    throw new InputError(
      `${path}: not a TIFF, or its header is damaged (${(error as Error).message.replace(/\.$/, '')}).`,
    );
  }
}

export async function readDirectories(path: string): Promise<Directory[]> {
  const { GeoTIFF } = await import('geotiff');
  const fileBytes = statSync(path).size;
  return withBinaryFile(path, async (readAt) => {
    function slice({ offset, length }: { offset: number; length: number }): ArrayBuffer {
      if (offset >= fileBytes || offset + length > fileBytes + READ_AHEAD)
        throw truncated(path, offset + length, fileBytes);
      if (length > MAX_TAG_BYTES) throw new Error(`a tag of ${length} bytes`);
      const bytes = new Uint8Array(length);
      readAt(offset, bytes.subarray(0, fileBytes - offset));
      return bytes.buffer;
    }
    const tiff = await GeoTIFF.fromSource({
      fetch: async (slices: Parameters<typeof slice>[0][]) => slices.map(slice),
    } as never);
    tiff.parser.eager = true;
    const found = new Map<number, Directory>();
    for (let at = tiff.firstIFDOffset; at !== 0 && !found.has(at) && found.size < MAX_DIRECTORIES; ) {
      const tags = await tiff.parser.parseFileDirectoryAt(at);
      found.set(at, wrap(tags, { path, fileBytes, littleEndian: tiff.littleEndian }));
      at = tags.nextIFDByteOffset;
    }
    if (found.size === 0) throw new Error('no picture');
    return [...found.values()];
  });
}
