import type { Outline, Point } from '#main/shared/target';
import { zipFiles } from '../zip';

export interface OutlineFeature {
  outline: Outline;
  properties: Record<string, string | number | null>;
}

export interface Field {
  name: string;
  isNumber: boolean;
}

export const WGS84_WKT =
  'GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]';
/** Without a .prj, a GIS would assume the system of its map. */
const PIXELS_WKT = 'LOCAL_CS["Pixels of a scene",LOCAL_DATUM["None",0],UNIT["pixel",1]]';
const POLYGON = 5;

const doubles = (values: number[]): Buffer => Buffer.from(Float64Array.from(values).buffer);
const integers = (values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);

function boxOf(points: Point[]): Buffer {
  const extreme = (axis: number, pick: typeof Math.min): number =>
    points.reduce((best, point) => pick(best, point[axis]), points[0]?.[axis] ?? 0);
  return doubles([extreme(0, Math.min), extreme(1, Math.min), extreme(0, Math.max), extreme(1, Math.max)]);
}

/** dBASE III. Names hold ten ASCII characters, and text 254 bytes. */
function attributeTable(features: OutlineFeature[], fields: Field[]): Buffer {
  const widths = fields.map(({ isNumber }) => (isNumber ? 24 : 254));
  const header = Buffer.alloc(33 + 32 * fields.length);
  header.set([3, 100, 1, 1, ...integers([features.length])]);
  header.writeUInt16LE(header.length, 8);
  header.writeUInt16LE(
    widths.reduce((sum, width) => sum + width, 1),
    10,
  );
  const names = fields.map(({ name }) => name.replace(/\W/g, '_').slice(0, 10));
  for (const [at, { isNumber }] of fields.entries()) {
    header.write(
      names.indexOf(names[at]) === at ? names[at] : `${names[at].slice(0, 6)}_${at}`,
      32 + 32 * at,
      10,
    );
    header.set([isNumber ? 78 : 67, 0, 0, 0, 0, widths[at], isNumber ? 9 : 0], 43 + 32 * at);
  }
  header[header.length - 1] = 13;
  const cells = features.flatMap(({ properties }) => [
    Buffer.from(' '),
    ...fields.map(({ name, isNumber }, at) => {
      const value = properties[name] ?? '';
      const cell = Buffer.alloc(widths[at], ' ');
      cell.write(isNumber && value !== '' ? Number(value).toFixed(9).padStart(widths[at]) : String(value));
      return cell;
    }),
  ]);
  return Buffer.concat([header, ...cells, Buffer.of(26)]);
}

/** The parts of a Shapefile, zipped. The outlines' outer rings run anticlockwise, and are turned round here. */
export function toZippedShapefile(
  features: OutlineFeature[],
  fields: Field[],
  isPlaced: boolean,
): Promise<Uint8Array> {
  const records: Buffer[] = [];
  const index: Buffer[] = [];
  let words = 50;
  for (const [at, { outline }] of features.entries()) {
    const rings = outline.flat().map((ring) => ring.toReversed());
    const starts = rings.map((_, ring) =>
      rings.slice(0, ring).reduce((sum, before) => sum + before.length, 0),
    );
    const points = rings.flat();
    const content = Buffer.concat([
      integers([POLYGON]),
      boxOf(points),
      integers([rings.length, points.length, ...starts]),
      doubles(points.flat()),
    ]);
    records.push(integers([at + 1, content.length / 2]).swap32(), content);
    index.push(integers([words, content.length / 2]).swap32());
    words += 4 + content.length / 2;
  }
  const box = boxOf(features.flatMap(({ outline }) => outline.flat(2)));
  const file = (length: number, parts: Buffer[]): Buffer =>
    Buffer.concat([
      integers([9994, 0, 0, 0, 0, 0, length]).swap32(),
      integers([1000, POLYGON]),
      box,
      Buffer.alloc(32),
      ...parts,
    ]);
  return zipFiles({
    'outlines.shp': file(words, records),
    'outlines.shx': file(50 + 4 * features.length, index),
    'outlines.dbf': attributeTable(features, fields),
    'outlines.cpg': Buffer.from('UTF-8'),
    'outlines.prj': Buffer.from(isPlaced ? WGS84_WKT : PIXELS_WKT),
  });
}
