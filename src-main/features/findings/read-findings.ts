import { stat } from 'node:fs/promises';
import { extname, parse } from 'node:path';
import * as z from 'zod';
import { datesIn, settleDates } from '#main/formats/captures/path-dates';
import { namedColumns, numberAt, readTable } from '#main/formats/table/read-table';
import { readVector } from '#main/formats/vector/read-vector';
import { MB } from '#main/shared/bytes';
import { expecting, numberIn, oneOf, parseSettings, textIn, wholeIn } from '#main/shared/fields';
import { type Finding, MERGED_FORMATS, MOST_FINDINGS, VERDICT_WORDS } from '#main/shared/findings/findings';
import { InputError, messageOf } from '#main/shared/input-error';

const MOST_BYTES = 64 * MB;

const text = (setting: string, most: number = 200): z.ZodDefault<z.ZodString> =>
  textIn(setting, 0, most).default('');

/** The attributes that are read, of those that `attributesOf` writes. */
const attributes = z.object({
  verdict: z
    .string(expecting('confirmed, rejected or open', 'the verdict'))
    .toLowerCase()
    .pipe(oneOf('the verdict', VERDICT_WORDS)),
  number: wholeIn('the number', 0, 1e9).optional(),
  class: text('the class'),
  longitude: numberIn('the longitude', -180, 180).optional(),
  latitude: numberIn('the latitude', -90, 90).optional(),
  error_m: numberIn('error_m', 0, 10_000).optional(),
  time: text('the time'),
  note: text('the note', 10_000),
  author: text('the author'),
  via: text('via'),
  flight: text('the flight', 1000),
  band: text('the band'),
  size_m: numberIn('size_m', 0, 100_000).optional(),
  scene: text('the scene', 1000),
  x: numberIn('x', -1e9, 1e9).optional(),
  y: numberIn('y', -1e9, 1e9).optional(),
});
type Attribute = keyof typeof attributes.shape;

const ATTRIBUTES = Object.keys(attributes.shape) as Attribute[];
const NUMBERS: Attribute[] = ['number', 'longitude', 'latitude', 'error_m', 'size_m', 'x', 'y'];

interface Row {
  /** Its place in the file, for messages. */
  where: string;
  values: Partial<Record<Attribute, unknown>>;
}

function valuesOf(read: (attribute: Attribute) => unknown): Row['values'] {
  const all = ATTRIBUTES.map((attribute) => [attribute, read(attribute)]);
  return Object.fromEntries(all.filter(([, value]) => value !== '' && !Number.isNaN(value)));
}

async function tableRows(path: string): Promise<Row[]> {
  const table = await readTable(path);
  const names = Object.fromEntries(ATTRIBUTES.map((name) => [name, [name]])) as Record<Attribute, string[]>;
  const { columns, records } = namedColumns(table, names, ATTRIBUTES.slice(1));
  return records.map((row) => ({
    where: `line ${row.line}`,
    values: valuesOf((attribute) =>
      NUMBERS.includes(attribute)
        ? numberAt(table, row, columns[attribute])
        : // The apostrophe is ours, and keeps a spreadsheet from taking the text for a formula.
          (row.cells[columns[attribute]] ?? '').replace(/^'(?=[=+\-@])/, ''),
    ),
  }));
}

async function vectorRows(path: string): Promise<Row[]> {
  const features = (await readVector(path, { name: '' })).flatMap((layer) => layer.features);
  return features.map(({ properties }, at) => {
    const given = new Map(
      Object.entries(properties ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
    );
    return {
      where: `feature ${at + 1}`,
      values: valuesOf((attribute) => {
        // KML holds numbers as text.
        const value = String(given.get(attribute) ?? '');
        const isNumber = NUMBERS.includes(attribute) && value.trim() !== '' && !Number.isNaN(Number(value));
        return isNumber ? Number(value) : value;
      }),
    };
  });
}

/** ISO 8601, from times as a spreadsheet may have spelt them again. */
function timesOf(written: string[], refuse: (row: number, cause: string) => never): (string | null)[] {
  const dates = settleDates(written.map((time) => datesIn(time.replaceAll('/', '-'))[0] ?? []));
  return written.map((time, row) => {
    if (!time) return null;
    if (dates[row].length !== 1) {
      const fault = dates[row].length ? 'can be read in two ways' : 'is not a date';
      refuse(row, `The time "${time}" ${fault}. Write it as 2026-06-03 14:30.`);
    }
    const date = dates[row][0].slice(0, 10);
    const [, hour, rest, half] = /(\d\d?)(:\d\d(?::\d\d)?)(?:[\d.]*\s*([ap])\.?m)?/i.exec(time) ?? [];
    if (!hour) return date;
    const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
    return `${date}T${String(hours).padStart(2, '0')}${rest}`;
  });
}

function findingOf(row: z.output<typeof attributes>, place: number): Omit<Finding, 'seenAt'> {
  const { longitude, latitude, error_m: errorM, scene, x, y } = row;
  const isPlaced = longitude !== undefined && latitude !== undefined;
  if (isPlaced && errorM === undefined) throw new InputError('Its position has no error_m.');
  const pixel = scene && x !== undefined && y !== undefined ? { scene, x, y } : null;
  if (!isPlaced && !pixel)
    throw new InputError('It has neither a longitude and latitude nor a scene, x and y.');
  return {
    number: row.number ?? place,
    verdict: row.verdict,
    className: (row.verdict === 'confirmed' && row.class) || null,
    note: row.note,
    author: row.author,
    ...(row.via && { via: row.via }),
    flight: row.flight,
    position: isPlaced && errorM !== undefined ? { longitude, latitude, errorM } : null,
    pixel,
    sizeM: row.size_m ?? null,
    band: row.band || null,
  };
}

/** The findings in a file that a station exported. Where they name no author, the file's name stands in. */
export async function readFindings(path: string): Promise<Finding[]> {
  const ending = extname(path).slice(1).toLowerCase();
  if (!MERGED_FORMATS.includes(ending))
    throw new InputError(`${path}: expected findings as KMZ, KML, GeoPackage, GeoJSON or CSV.`);
  if ((await stat(path)).size > MOST_BYTES)
    throw new InputError(`${path}: a file of findings may hold ${MOST_BYTES / MB} MB.`);
  const rows = await (['csv', 'tsv', 'txt'].includes(ending) ? tableRows(path) : vectorRows(path));
  if (rows.length > MOST_FINDINGS)
    throw new InputError(`${path}: a file may hold ${MOST_FINDINGS.toLocaleString('en')} findings.`);
  if (rows.length && rows.every(({ values }) => values.verdict === undefined))
    throw new InputError(
      `${path}: nothing in it has a verdict, so these are not findings that Bandsight exported.`,
    );
  function refuse(row: number, cause: string): never {
    throw new InputError(`${path}, ${rows[row].where}: ${cause}`);
  }
  const read = rows.map(({ values }, row) => {
    try {
      const parsed = parseSettings(attributes, values);
      return { time: parsed.time, finding: findingOf(parsed, row + 1) };
    } catch (error) {
      return refuse(row, messageOf(error));
    }
  });
  const times = timesOf(
    read.map(({ time }) => time),
    refuse,
  );
  return read.map(({ finding }, row) => ({
    ...finding,
    author: finding.author || parse(path).name,
    seenAt: times[row],
  }));
}
