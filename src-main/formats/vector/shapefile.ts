import { isAscii, isUtf8 } from 'node:buffer';
import { requireNow } from '#main/require-now';
import { systemOfWkt } from '../georeferencing/systems';
import { IN_PIXELS, type VectorLayer } from './layer';

const HEADER_BYTES = 100;
const DELETED = 0x2a;
/** By the language driver in a .dbf's header: Windows' code pages, and the Cyrillic one of DOS. */
const DRIVERS: Record<number, string | undefined> = {
  3: 'windows-1252',
  19: 'shift_jis',
  38: 'ibm866',
  77: 'gbk',
  78: 'euc-kr',
  79: 'big5',
  80: 'windows-874',
  87: 'windows-1252',
  88: 'windows-1252',
  89: 'windows-1252',
  101: 'ibm866',
  200: 'windows-1250',
  201: 'windows-1251',
  202: 'windows-1254',
  203: 'windows-1253',
  204: 'windows-1257',
};
const CODE_PAGES: Record<string, string | undefined> = {
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  65001: 'utf-8',
};

function expectWhole(ending: string, part: Buffer, expected: number): void {
  if (part.length < expected)
    throw new Error(`its ${ending} is truncated: expected ${expected} bytes, but it has ${part.length}`);
}

/** A .shp or .shx, up to the length that its header gives in 16-bit words. */
function checkedPart(ending: string, part: Buffer): Buffer {
  expectWhole(ending, part, HEADER_BYTES);
  const length = 2 * part.readUInt32BE(24);
  expectWhole(ending, part, length);
  return part.subarray(0, Math.max(length, HEADER_BYTES));
}

/**
 * A .shp with its records in the order of its index. An editor appends a changed shape and leaves the old one in
 * place, so reading from start to end would pair shapes with the wrong attributes.
 */
function inIndexOrder(shp: Buffer, shx: Buffer): Buffer {
  const records = [shp.subarray(0, HEADER_BYTES)];
  for (let at = HEADER_BYTES, total = 0; at + 8 <= shx.length; at += 8) {
    // Both in 16-bit words; the length leaves out the record's own header.
    const start = 2 * shx.readUInt32BE(at);
    const length = 8 + 2 * shx.readUInt32BE(at + 4);
    total += length;
    if (start + length > shp.length || total > shp.length)
      throw new Error('the .shx does not belong to the .shp');
    records.push(shp.subarray(start, start + length));
  }
  return Buffer.concat(records);
}

/** The .cpg says, or else the .dbf's header. Where neither does, GDAL takes the text for UTF-8. */
function encodingOf(dbf: Buffer, records: Buffer, cpg: string): string {
  if (isAscii(records) && !cpg) return 'utf-8';
  const page = cpg.replace(/^(ANSI|OEM|CP)\s*/i, '');
  if (page)
    return CODE_PAGES[page] ?? page.replace(/^(125\d|874)$/, 'windows-$1').replace(/^8859-?/, 'iso-8859-');
  const named = dbf[29] === 0 && isUtf8(records) ? 'utf-8' : DRIVERS[dbf[29]];
  if (!named) throw new Error('nothing says how its text is encoded. Add a .cpg that does, such as 1252');
  return named;
}

/** `part` gives the file with an ending, where there is one. */
export async function shapefileLayer(
  name: string,
  part: (ending: string) => Promise<Uint8Array | undefined>,
): Promise<VectorLayer> {
  const parts = await Promise.all(['.shp', '.shx', '.dbf', '.prj', '.cpg'].map(part));
  const [shp = Buffer.alloc(0), shx, dbf, prj, cpg] = parts.map((bytes) => bytes && Buffer.from(bytes));
  if (!dbf) throw new Error('its .dbf, which holds the classes, is missing');
  expectWhole('.dbf', dbf, 32);
  const count = dbf.readUInt32LE(4);
  const [headerBytes, recordBytes] = [8, 10].map((at) => dbf.readUInt16LE(at));
  expectWhole('.dbf', dbf, headerBytes + count * Math.max(1, recordBytes));
  const records = dbf.subarray(headerBytes, headerBytes + count * recordBytes);
  const text = (bytes?: Buffer): string => new TextDecoder().decode(bytes).trim();

  const shapes = shx
    ? inIndexOrder(checkedPart('.shp', shp), checkedPart('.shx', shx))
    : checkedPart('.shp', shp);
  const { read }: typeof import('shapefile') = requireNow('shapefile');
  const { features } = await read(new Uint8Array(shapes), new Uint8Array(dbf), {
    encoding: encodingOf(dbf, records, text(cpg)),
  });
  if (features.length !== count)
    throw new Error(`it has ${features.length} shapes, but ${count} rows of attributes`);
  // Editors mark a record as deleted in place of removing it.
  const kept = features.filter((_, at) => records[at * recordBytes] !== DELETED);
  // A .dbf's names hold ten characters.
  const isInPixels = kept.some(({ properties }) => properties?.coordinate === IN_PIXELS.coordinates);
  return { name, features: kept, system: isInPixels ? 'pixels' : text(prj) ? systemOfWkt(text(prj)) : null };
}
