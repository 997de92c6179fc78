import Papa from 'papaparse';
import { InputError } from '#main/shared/input-error';
import { readText } from '../read-text';

export interface TableRow {
  /** As a spreadsheet numbers it, from 1. */
  line: number;
  /** Trimmed. */
  cells: string[];
}

/** A user's CSV or TSV file, without its titles, comments, empty rows and empty outer columns. */
export interface Table {
  path: string;
  /** The header, where there is one, is the first. */
  rows: TableRow[];
  /** Null where no number shows whether a comma is a decimal mark or parts thousands. */
  decimalMark: '.' | ',' | null;
}

/** Commas come last, since they may also be decimal marks. */
const SEPARATORS = ['\t', ';', '|', ','];
const ROWS_PROBED = 60;
const MISSING = /^(|-|nan|na|n\/a|#n\/a|null|none)$/i;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** 1,234 or 1.234: either mark could part thousands. */
const EITHER_WAY = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = { '.': /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, ',': /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/ };

const filled = ({ cells }: TableRow): number => cells.reduce((count, cell) => count + Number(cell !== ''), 0);

function split(
  text: string,
  delimiter: string,
  preview: number = 0,
): { rows: TableRow[]; unclosed?: number } {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, preview, newline: '\n' });
  const rows = data
    .map((cells, index) => ({ line: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter((row) => filled(row) > 0 && !(row.cells[0].startsWith('#') && filled(row) === 1));
  return { rows, unclosed: errors.find(({ code }) => code === 'MissingQuotes')?.row };
}

/** The commonest count above one, and how often it occurs. */
function commonest(counts: number[]): { count: number; times: number } {
  const times = new Map<number, number>();
  for (const count of counts) if (count > 1) times.set(count, (times.get(count) ?? 0) + 1);
  const [[count, most] = [1, 0]] = [...times].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  return { count, times: most };
}

/** Papa's own guess is misled by titles and by decimal commas. */
function separatorOf(text: string): string {
  const even = SEPARATORS.map(
    (separator) => commonest(split(text, separator, ROWS_PROBED).rows.map(({ cells }) => cells.length)).times,
  );
  return SEPARATORS.find((_, index) => even[index] > 0 && even[index] >= 0.6 * Math.max(...even)) ?? ',';
}

function decimalMarkOf(rows: TableRow[]): Table['decimalMark'] {
  const shows = (mark: '.' | ','): boolean =>
    rows.some(({ cells }) =>
      cells.some(
        (cell) =>
          cell.includes(mark) &&
          !EITHER_WAY.test(cell) &&
          (NUMBER.test(cell.replace(mark, '.')) || GROUPED[mark].test(cell)),
      ),
    );
  // A header of wavelengths may keep its points above values that have commas, so the body decides first.
  const points = shows('.');
  const commas = shows(',');
  if (points && commas && rows.length > 1) return decimalMarkOf(rows.slice(rows.length >> 1)) ?? '.';
  return points ? '.' : commas ? ',' : null;
}

/** `path` only names the table in messages. */
export function parseTable(source: string, path: string): Table {
  const plain = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  // Excel's hint names the separator.
  const [hint = '', named] = /^"?sep=(.)"?(?=\n)/i.exec(plain) ?? [];
  const text = plain.slice(hint.length);
  const { rows: all, unclosed } = split(text, named ?? separatorOf(text));
  if (unclosed !== undefined)
    throw new InputError(`${path}, line ${unclosed + 1}: a quotation mark is never closed.`);
  const { count: width } = commonest(all.slice(0, ROWS_PROBED).map(filled));
  // A header may leave its corner empty; a title fills at most half of the columns.
  const start = all.findIndex(
    (row) => filled(row) > width / 2 || (row.cells[0] === '' && filled(row) === width - 1),
  );
  if (start < 0) throw new InputError(`${path}: the table is empty.`);
  const body = all.slice(start);
  const left = body.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  const right = body.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean)), 0);
  const rows = body.map(({ line, cells }) => ({ line, cells: cells.slice(left, right + 1) }));
  return { path, rows, decimalMark: decimalMarkOf(rows) };
}

export async function readTable(path: string): Promise<Table> {
  return parseTable(await readText(path), path);
}

/** A cell's number; NaN where it is empty or marked as missing, and undefined where it is text or ambiguous. */
export function parseNumber({ decimalMark }: Table, cell: string = ''): number | undefined {
  let text = cell.replace('\u2212', '-').replace(/(?<=\d)[ \u00a0\u202f'’](?=\d{3}(\D|$))/g, '');
  if (decimalMark && GROUPED[decimalMark].test(text))
    text = text.replaceAll(decimalMark === '.' ? ',' : '.', '');
  if (!EITHER_WAY.test(text) || decimalMark === ',') text = text.replace(',', '.');
  if (NUMBER.test(text) && Number.isFinite(Number(text))) return Number(text);
  return MISSING.test(text) ? Number.NaN : undefined;
}

/** As `parseNumber`, but text is bad input, and is named with its place. */
export function numberAt(table: Table, { line, cells }: TableRow, column: number): number {
  const cell = cells[column];
  const value = parseNumber(table, cell);
  if (value !== undefined) return value;
  const cause = EITHER_WAY.test(cell)
    ? `the comma in "${cell}" may be a decimal mark or may part thousands. Save numbers with a decimal point and no grouping`
    : `expected a number, got "${cell.slice(0, 40)}"`;
  throw new InputError(`${table.path}, line ${line}, column ${column + 1}: ${cause}.`);
}

const simplified = (name: string): string => name.toLowerCase().replace(/[([].*[)\]]|[^\p{L}\p{N}]/gu, '');

/**
 * Finds the header by the names that each column may go by, whatever their case, spacing or bracketed unit. An
 * `optional` column that is missing has the place -1.
 */
export function namedColumns<Key extends string>(
  { path, rows }: Table,
  names: Record<Key, string[]>,
  optional: NoInfer<Key>[] = [],
): { columns: Record<Key, number>; records: TableRow[] } {
  const wanted = Object.entries<string[]>(names);
  const isNeeded = wanted.map(([key]) => !optional.includes(key as Key));
  const placesIn = ({ cells }: TableRow): number[][] =>
    wanted.map(([, aliases]) =>
      [...cells.keys()].filter((at) => aliases.map(simplified).includes(simplified(cells[at]))),
    );
  const header =
    rows
      .slice(0, ROWS_PROBED)
      .find((row) => placesIn(row).every((places, at) => places.length > 0 || !isNeeded[at])) ?? rows[0];
  const columns = placesIn(header).map((places, index) => {
    const [key, [name]] = wanted[index];
    if (places.length === 1) return [key, places[0]];
    if (places.length === 0 && !isNeeded[index]) return [key, -1];
    const needed = wanted.flatMap(([, [first]], at) => (isNeeded[at] ? first : [])).join(', ');
    throw new InputError(
      `${path}: ${places.length ? 'more than one' : 'no'} column is named ${name}. The header needs ${needed}.`,
    );
  });
  const isHeaderAgain = ({ cells }: TableRow): boolean =>
    cells.every((cell, at) => cell === header.cells[at]);
  return {
    columns: Object.fromEntries(columns),
    records: rows.filter((row) => row.line > header.line && !isHeaderAgain(row)),
  };
}
