import { stat } from 'node:fs/promises';
import { basename, dirname, parse } from 'node:path';
import { InputError } from '#main/shared/input-error';
import type { Curve } from '#main/shared/sensor/sensor';
import type { SpectralLibrary } from '#main/shared/sensor/spectral-library';
import { Folders } from '../captures/folders';
import { readText } from '../read-text';
import { parseTable, readTable } from '../table/read-table';
import { isEcostress, joinEcostress, parseEcostress } from './ecostress';
import { readEnviLibrary } from './envi-library';
import { curveScaleOf, fullScaleOf } from './full-scale';
import { readLibraryLabels } from './library-labels';
import type { RawSpectra } from './raw-spectra';
import { spectraOfTable } from './spectra-table';

const TABLE = /\.(csv|tsv|txt)$/i;
const LABEL_WORDS = /[\s_.-]*(metadata|meta|labels?|classes)$/i;

const stemOf = (path: string): string =>
  parse(path)
    .name.replace(/\.sli$/i, '')
    .toLowerCase();

async function readFolder(folder: string, files: string[]): Promise<RawSpectra | string> {
  const spectra = [];
  for (const path of files.filter(
    (file) => /\.txt$/i.test(file) && !/ancillary|licen[cs]e|readme/i.test(basename(file)),
  )) {
    const text = await readText(path, 'latin1');
    if (isEcostress(text)) spectra.push(parseEcostress(path, text));
  }
  if (spectra.length) return joinEcostress(folder, spectra);
  const [envi, tables] = [/\.sli$/i, /\.[ct]sv$/i].map((kind) =>
    files.filter((file) => kind.test(file) && !LABEL_WORDS.test(stemOf(file))),
  );
  const found = envi.length ? envi : tables;
  if (found.length !== 1)
    throw new InputError(`${folder}: expected one spectral library, found ${found.length}. Name its file.`);
  return found[0];
}

async function readFile(path: string, beside: string[]): Promise<RawSpectra> {
  if (/\.(sli|hdr)$/i.test(path)) {
    const [data, header] = [/\.sli$/i, /\.hdr$/i].map((kind) =>
      beside.find((file) => kind.test(file) && stemOf(file) === stemOf(path)),
    );
    if (!data || !header)
      throw new InputError(`${path}: an ENVI library needs both its .sli and its .hdr file.`);
    return readEnviLibrary(data, header);
  }
  const asPublished = await readText(path, 'latin1');
  if (isEcostress(asPublished)) return joinEcostress(path, [parseEcostress(path, asPublished)]);
  return spectraOfTable(parseTable(await readText(path), path));
}

/** `x.csv` beside `x.sli`, or `x_metadata.csv` beside `x_spectra.csv`. */
function labelsBeside(path: string, beside: string[]): string | undefined {
  const stem = stemOf(path).replace(/[\s_.-]*(spectra|data)$/, '');
  return beside.find((file) => {
    const isNamedSo = LABEL_WORDS.test(stemOf(file))
      ? stemOf(file).replace(LABEL_WORDS, '') === stem
      : !TABLE.test(path) && stemOf(file) === stemOf(path);
    return TABLE.test(file) && isNamedSo && basename(file) !== basename(path);
  });
}

/** Ascending wavelengths without repeats, and values as fractions. */
function normalised(
  { wavelengthsNm, rows }: RawSpectra,
  scale: number,
): Pick<SpectralLibrary, 'wavelengthsNm' | 'values'> {
  const order = [...wavelengthsNm.keys()]
    .sort((a, b) => wavelengthsNm[a] - wavelengthsNm[b])
    .filter((at, rank, all) => wavelengthsNm[at] !== wavelengthsNm[all[rank - 1]]);
  const values = new Float32Array(rows.length * order.length);
  for (const [index, row] of rows.entries())
    for (const [rank, at] of order.entries()) values[index * order.length + rank] = row[at];
  // Libraries mark a deleted value with a huge number, such as −1.23e34.
  return {
    wavelengthsNm: order.map((at) => wavelengthsNm[at]),
    values: values.map((value) => (Math.abs(value / scale) < 100 ? value / scale : Number.NaN)),
  };
}

/** Reads a table, an ENVI library, or ECOSTRESS text as a file or a folder. Labels beside it come with it. `files` are those that it may be made of. */
export async function readLibrary(
  chosen: string,
  labelsPath?: string,
): Promise<{ library: SpectralLibrary; files: string[]; warnings: string[] }> {
  const isFolder = (await stat(chosen)).isDirectory();
  const { files: beside } = await new Folders().list(isFolder ? chosen : dirname(chosen));
  const found = isFolder ? await readFolder(chosen, beside) : chosen;
  const raw = typeof found === 'string' ? await readFile(found, beside) : found;
  const labelFile = labelsPath ?? (typeof found === 'string' ? labelsBeside(found, beside) : undefined);
  const { fields, warnings } = labelFile
    ? await readLibraryLabels(labelFile, raw.names, raw.rows.length)
    : { fields: raw.fields, warnings: [] };
  const names = raw.names.length ? raw.names : raw.rows.map((_, index) => `spectrum ${index + 1}`);
  return {
    library: {
      name: parse(chosen).name,
      ...normalised(raw, fullScaleOf(chosen, raw)),
      names,
      fields,
      bandNames: null,
      groups: null,
    },
    files: [
      ...beside.filter((file) =>
        typeof found === 'string'
          ? file === found || (/\.(sli|hdr)$/i.test(file) && stemOf(file) === stemOf(found))
          : /\.txt$/i.test(file),
      ),
      chosen,
      labelFile ?? chosen,
    ],
    warnings,
  };
}

/** Transmission, illumination or sensitivity curves, laid out as a library's table is. */
export async function readCurves(path: string): Promise<Curve[]> {
  const raw = spectraOfTable(await readTable(path));
  const { wavelengthsNm, values } = normalised(raw, curveScaleOf(raw));
  const count = wavelengthsNm.length;
  return raw.rows.map((_, index) => ({
    name: raw.names[index] || `${parse(path).name} ${index + 1}`,
    wavelengthsNm,
    values: Array.from(
      values.subarray(index * count, (index + 1) * count),
      (value) => Math.max(0, value) || 0,
    ),
  }));
}
