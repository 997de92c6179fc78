import { InputError } from '#main/shared/input-error';
import { numberAt, parseNumber, type Table, type TableRow } from '../table/read-table';
import { checkLibrarySize, type RawSpectra } from './raw-spectra';

const FEWEST_WAVELENGTHS = 3;
/** Lengths in these ranges can be told apart without a unit. */
const MICROMETRES = [0.15, 30];
const NANOMETRES = [150, 30_000];
/** `400`, `400 nm`, `0.4µm`, and `X400` or `nm_400` as R and loggers write them. */
const DECORATED = /^(?:x|r|wl|nm|lambda|λ)?[\s_]*([\d.,]+(?:e[+-]?\d+)?)[\s_]*(?:nm|[µμu]m)?$/i;
const AXIS_NAME = /wave|lambda|λ|^wl|^[nµμu]m$/i;

function wavelengthIn(table: Table, cell: string = ''): number {
  const digits = DECORATED.exec(cell)?.[1];
  return (digits && (parseNumber(table, digits) ?? Number(digits))) || Number.NaN;
}

/** The numbers as nanometres, or null where they cannot be wavelengths. */
function asAxis(numbers: number[]): number[] | null {
  const within = ([low, high]: number[]): boolean => numbers.every((value) => value >= low && value <= high);
  const turns = new Set(numbers.slice(1).map((value, at) => Math.sign(value - numbers[at])));
  if (numbers.length < FEWEST_WAVELENGTHS) return null;
  if (within(NANOMETRES) && new Set(numbers).size > numbers.length / 2) return numbers;
  // Reflectances and row numbers lie in this range too, but they do not run one way in fractions.
  const isSweep =
    !(turns.has(1) && turns.has(-1)) && !numbers.every(Number.isInteger) && numbers[0] !== numbers.at(-1);
  return within(MICROMETRES) && isSweep ? numbers.map((value) => Math.round(1e6 * value) / 1e3) : null;
}

/** A spectrum in each row, under a header of wavelengths. Other columns are labels. */
function fromRows(table: Table): RawSpectra | null {
  const [header, ...body] = table.rows;
  const numbers = header.cells.map((cell) => wavelengthIn(table, cell));
  const columns = [...numbers.keys()].filter((column) => !Number.isNaN(numbers[column]));
  const wavelengthsNm = asAxis(columns.map((column) => numbers[column]));
  if (!wavelengthsNm || body.length === 0) return null;
  const records = body.filter(({ cells }) => cells.some((cell, column) => cell !== header.cells[column]));
  checkLibrarySize(table.path, records.length, columns.length);
  const short = records.find(({ cells }) => cells.length <= columns[columns.length - 1]);
  if (short)
    throw new InputError(
      `${table.path}, line ${short.line}: ${short.cells.length} cells, but the header has ${header.cells.length}.`,
    );
  const labels = [...numbers.keys()].filter(
    (column) => Number.isNaN(numbers[column]) && records.some(({ cells }) => cells[column]),
  );
  const fields = labels.map((column): [string, string[]] => [
    header.cells[column] || 'name',
    records.map(({ cells }) => cells[column] ?? ''),
  ]);
  return {
    wavelengthsNm,
    names: fields[0]?.[1] ?? [],
    fields: Object.fromEntries(fields),
    rows: records.map((row) => columns.map((column) => numberAt(table, row, column))),
  };
}

/** A spectrum in each column after one of wavelengths. Rows above those hold names and labels. */
function fromColumns(table: Table, axis: number): RawSpectra | null {
  const hasWavelength = ({ cells }: TableRow): boolean => !Number.isNaN(wavelengthIn(table, cells[axis]));
  const start = table.rows.findIndex(hasWavelength);
  const heads = table.rows.slice(0, Math.max(0, start));
  const body = table.rows.slice(heads.length).filter(({ cells }) => cells[axis] !== heads[0]?.cells[axis]);
  const wavelengthsNm = asAxis(
    body.filter(hasWavelength).map(({ cells }) => wavelengthIn(table, cells[axis])),
  );
  const width = body.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  if (!wavelengthsNm) return null;
  const stray = body.find((row) => !hasWavelength(row));
  if (stray)
    throw new InputError(
      `${table.path}, line ${stray.line}: expected a wavelength, got "${(stray.cells[axis] ?? '').slice(0, 40)}".`,
    );
  checkLibrarySize(table.path, width, body.length);
  // Beside the spectra there may be a column that is empty or holds notes, and one that numbers the rows.
  const isSpectrum = (column: number): boolean =>
    body.some(({ cells }) => Number.isFinite(parseNumber(table, cells[column]))) &&
    !(
      column < axis &&
      body.every(({ cells }, at) => Number(cells[column]) - Number(body[0].cells[column]) === at)
    );
  const columns = [...Array(width).keys()].filter((column) => column !== axis && isSpectrum(column));
  if (columns.length === 0) return null;
  const fields = heads.map(({ cells }): [string, string[]] => [
    !cells[axis] || AXIS_NAME.test(cells[axis]) ? 'name' : cells[axis],
    columns.map((column) => cells[column] ?? ''),
  ]);
  return {
    wavelengthsNm,
    names: fields[0]?.[1] ?? [],
    fields: Object.fromEntries(fields.toReversed()),
    rows: columns.map((column) => body.map((row) => numberAt(table, row, column))),
  };
}

/** Spectra or curves in the rows or in the columns of a table. */
export function spectraOfTable(table: Table): RawSpectra {
  const hasCorner = Number.isNaN(wavelengthIn(table, table.rows[0].cells[0]));
  const inRows = hasCorner ? fromRows(table) : null;
  // In rows, a first column of sample numbers may look like wavelengths too.
  const inColumns = inRows?.names.some((name) => Number.isNaN(wavelengthIn(table, name)))
    ? null
    : fromColumns(table, 0);
  if (inRows && inColumns && !/^(id|index|name|sample|class|label|no)\b/i.test(table.rows[0].cells[0])) {
    throw new InputError(
      `${table.path}: both the first row and the first column could be wavelengths. Give the spectra names that are not numbers.`,
    );
  }
  const namedAxis = table.rows[0].cells.findIndex((cell) => AXIS_NAME.test(cell));
  const spectra = inRows ?? inColumns ?? fromRows(table) ?? fromColumns(table, Math.max(1, namedAxis));
  if (!spectra)
    throw new InputError(
      `${table.path}: expected wavelengths, in nm or µm, along the first row or down a column.`,
    );
  return spectra;
}
