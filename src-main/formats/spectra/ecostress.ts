import { InputError } from '#main/shared/input-error';
import { interpolate } from '#main/shared/interpolate';
import { checkLibrarySize, type RawSpectra } from './raw-spectra';

export interface EcostressSpectrum {
  /** By key in lower case. */
  header: Record<string, string>;
  wavelengthsNm: number[];
  values: number[];
}

const FIELDS = ['Class', 'Type', 'Subclass', 'Genus'];

export function isEcostress(text: string): boolean {
  return /^\W*name\s*:/i.test(text) && /^x units\s*:/im.test(text);
}

/** Lines of `Key: value`, then a wavelength and a reflectance on each line. */
export function parseEcostress(path: string, text: string): EcostressSpectrum {
  const header: Record<string, string> = {};
  const points: number[][] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const numbers = line.trim().split(/\s+/).map(Number);
    const [, key, value] = /^([^:]+):(.*)$/.exec(line) ?? [];
    if (numbers.length === 2 && numbers.every(Number.isFinite)) points.push(numbers);
    else if (points.length && line.trim())
      throw new InputError(`${path}, line ${index + 1}: expected a wavelength and a value.`);
    else if (key) header[key.replace(/^\W+/, '').trim().toLowerCase()] = value.trim();
  }
  const stated = Number(header['number of x values']);
  if (points.length < Math.max(2, stated || 0))
    throw new InputError(
      `${path}: the spectrum is truncated. Expected ${stated || 'some'} values, got ${points.length}.`,
    );
  if (/wavenumber/i.test(header['x units']))
    throw new InputError(`${path}: expected wavelengths, got wavenumbers.`);
  const perUnit = /nano/i.test(header['x units']) ? 1 : 1000;
  const fullScale = /percent/i.test(header['y units'] ?? '') ? 100 : 1;
  points.sort(([a], [b]) => a - b);
  return {
    header,
    wavelengthsNm: points.map(([x]) => Math.round(1e3 * x * perUnit) / 1e3),
    values: points.map(([, y]) => y / fullScale),
  };
}

/** Spectra from different instruments, put on the wavelengths of the most finely sampled. */
export function joinEcostress(path: string, spectra: EcostressSpectrum[]): RawSpectra {
  const { wavelengthsNm } = spectra.reduce((finest, other) =>
    other.wavelengthsNm.length > finest.wavelengthsNm.length ? other : finest,
  );
  checkLibrarySize(path, spectra.length, wavelengthsNm.length);
  const column = (key: string): string[] => spectra.map(({ header }) => header[key.toLowerCase()] ?? '');
  return {
    wavelengthsNm,
    names: column('name'),
    fields: Object.fromEntries(
      FIELDS.map((field): [string, string[]] => [field, column(field)]).filter(([, texts]) =>
        texts.some(Boolean),
      ),
    ),
    rows: spectra.map((own) => wavelengthsNm.map((nm) => interpolate(own.wavelengthsNm, own.values, nm))),
    fullScale: 1,
  };
}
