import { readFile, stat } from 'node:fs/promises';
import { InputError } from '#main/model/input-error';
import { truncated } from '../binary-file';
import { listIn, readEnviHeader } from '../envi/header';
import { enviLayout } from '../envi/layout';
import { SAMPLE_TYPES, swapBytes, unpackBand } from '../samples';
import { inNanometres } from '../wavelengths';
import { checkLibrarySize, type RawSpectra } from './raw-spectra';

/** An ENVI spectral library is a one-band picture with a spectrum in each line. */
export async function readEnviLibrary(dataPath: string, headerPath: string): Promise<RawSpectra> {
  const header = await readEnviHeader(headerPath);
  const { width, height, type, offset, bigEndian, noData } = enviLayout(headerPath, header);
  checkLibrarySize(dataPath, height, width);
  const wavelengthsNm = listIn(header, 'wavelength').flatMap((centre) => inNanometres(centre, undefined, header.get('wavelength units')).wavelengthNm ?? []);
  if (wavelengthsNm.length !== width) throw new InputError(`${headerPath}: expected ${width} wavelengths, got ${wavelengthsNm.length}.`);
  const end = offset + width * height * SAMPLE_TYPES[type].bytes;
  const { size } = await stat(dataPath);
  if (size < end) throw truncated(dataPath, end, size);

  const bytes = new Uint8Array((await readFile(dataPath)).subarray(offset, end));
  if (bigEndian) swapBytes(bytes, SAMPLE_TYPES[type].bytes);
  const window = { x: 0, y: 0, width, height };
  const values = new Float32Array(width * height);
  unpackBand({ bytes, type, window, pixelStep: 1, rowStep: width, noData }, 0, values, window);
  const isBad = listIn(header, 'bbl').map((flag) => Number(flag) === 0);
  const names = listIn(header, 'spectra names');
  return {
    wavelengthsNm,
    names: names.length === height ? names : [],
    fields: {},
    rows: Array.from({ length: height }, (_, row) => values.subarray(row * width, (row + 1) * width).map((value, band) => (isBad[band] ? Number.NaN : value))),
    fullScale: Number(header.get('reflectance scale factor')) || undefined,
  };
}
