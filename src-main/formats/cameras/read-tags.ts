import { statSync } from 'node:fs';
import pLimit from 'p-limit';
import { requireNow } from '#main/require-now';
import { MB } from '#main/shared/bytes';
import { withBinaryFile } from '../binary-file';
import { AsyncCache } from '../cache';
import { stampOf } from '../file-set';
import { elementsNamed, parseXml, textOf } from '../read-xml';
import { jpegSegments, segmentsOfKind } from '../thermal/jpeg-segments';
import { type Directory, readDirectories, readingHeader } from '../tiff/directories';

export const JPEG_FILE: RegExp = /\.jpe?g$/i;

/** An XMP property's values, whether it is written as an attribute, an element or a list. */
export type Xmp = (property: string) => string[];

/** What a camera wrote beside its pixels. EXIF goes by exifr's names, and its values are as they are stored. */
export interface Tags {
  exif: Record<string, unknown>;
  xmp: Xmp;
}

/** A larger file is a mosaic, whose EXIF describes only one of the captures in it. */
const MAX_CAPTURE_BYTES = 64 * MB;
/** A JPEG's tags are among its first segments, each of at most 64 kB. */
const JPEG_TAG_BYTES = 2 ** 18;
const JPEG_XMP = { marker: 0xe1, start: 'http://ns.adobe.com/xap/1.0/\0' };
const KEPT_BYTES = 30_000;

export function parseXmp(text: string): Xmp {
  const descriptions = text ? elementsNamed(parseXml(text), 'Description') : [];
  return (property) =>
    descriptions.flatMap(({ [property]: value = [] }) => {
      if (typeof value === 'string') return value;
      const items = value.flatMap((element) => elementsNamed(element, 'li'));
      return (items.length ? items : value).map((item) => textOf(item) ?? '');
    });
}

/** A property's numbers, whether they are a list or one text with commas. None if any is no number. */
export function numbersIn(xmp: Xmp, property: string): number[] {
  const numbers = xmp(property).flatMap((text) =>
    text
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(Number),
  );
  return numbers.every(Number.isFinite) ? numbers : [];
}

/** Damaged EXIF does not spoil the pixels. */
async function parseExif(bytes: Uint8Array): Promise<Tags['exif']> {
  const exifr: typeof import('exifr') = requireNow('exifr');
  const exif = await exifr.parse(bytes, { reviveValues: false, translateValues: false }).catch(() => null);
  // A list is a view of the bytes, which are not kept.
  const copied = (value: unknown): unknown =>
    ArrayBuffer.isView(value) ? (value as Uint8Array).slice() : value;
  return Object.fromEntries(Object.entries(exif ?? {}).map(([tag, value]) => [tag, copied(value)]));
}

export function readJpegStart(path: string): Promise<Buffer> {
  const start = Buffer.allocUnsafeSlow(Math.min(JPEG_TAG_BYTES, statSync(path).size));
  return withBinaryFile(path, (readAt) => readAt(0, start) as Buffer);
}

/** Room for one file, used in turn. Making it anew for each of a card's files takes longer than reading their tags. */
let room = new Uint8Array(0);
const inTurn = pLimit(1);

/** The file, but for its strips. Tags lie before or after them, and a card is slow to read whole. */
function withoutPixels(directory: Directory): Promise<Uint8Array> {
  const offsets = directory.numbers('StripOffsets');
  const lengths = directory.numbers('StripByteCounts');
  const from = Math.min(offsets[0] ?? 0, directory.fileBytes);
  let to = from;
  for (let strip = 0; strip < lengths.length && offsets[strip] === to; strip++) to += lengths[strip];
  if (room.length < directory.fileBytes) room = new Uint8Array(directory.fileBytes);
  const bytes = room.subarray(0, directory.fileBytes);
  return withBinaryFile(directory.path, (readAt) => {
    readAt(0, bytes.subarray(0, from));
    readAt(to, bytes.subarray(to));
    return bytes;
  });
}

async function jpegTags(path: string): Promise<Tags> {
  const start = await readJpegStart(path);
  const [packet = ''] = segmentsOfKind(jpegSegments(start), JPEG_XMP.marker, JPEG_XMP.start);
  let xmp: Xmp | undefined;
  const read: Xmp = (property) => {
    try {
      xmp ??= parseXmp(packet.toString());
    } catch {
      // Nor does damaged XMP.
      xmp = parseXmp('');
    }
    return xmp(property);
  };
  return { exif: await parseExif(start), xmp: read };
}

async function tiffTags(directory: Directory): Promise<Tags> {
  const isCapture = directory.fileBytes <= MAX_CAPTURE_BYTES && ['ExifIFD', 'XMP'].some(directory.has);
  return {
    exif: isCapture ? await inTurn(async () => parseExif(await withoutPixels(directory))) : {},
    xmp: parseXmp(directory.text('XMP')),
  };
}

const kept = new AsyncCache<Tags>('tags');

/** The tags of a JPEG or a TIFF. `directory` is a TIFF's first, where that has been read already. */
export function readTags(path: string, directory?: Directory): Promise<Tags> {
  return kept.fetch(`${path} ${stampOf(path)}`, KEPT_BYTES, () =>
    JPEG_FILE.test(path)
      ? jpegTags(path)
      : readingHeader(path, async () => tiffTags(directory ?? (await readDirectories(path))[0])),
  );
}
