import { InputError } from '#main/shared/input-error';
import { wholeWindow } from '#main/shared/window';
import { listIn, readEnviHeader } from '../envi/header';
import { openEnvi } from '../envi/open-envi';
import { inNanometres } from '../wavelengths';
import { checkLibrarySize, type RawSpectra } from './raw-spectra';

/** An ENVI spectral library is a one-band picture with a spectrum in each line. */
export async function readEnviLibrary(dataPath: string, headerPath: string): Promise<RawSpectra> {
  const header = await readEnviHeader(headerPath);
  const picture = await openEnvi(dataPath, headerPath, {});
  const { width, height } = picture.info;
  checkLibrarySize(dataPath, height, width);
  const wavelengthsNm = listIn(header, 'wavelength').flatMap(
    (centre) => inNanometres(centre, undefined, header.get('wavelength units')).wavelengthNm ?? [],
  );
  if (wavelengthsNm.length !== width)
    throw new InputError(`${headerPath}: expected ${width} wavelengths, got ${wavelengthsNm.length}.`);
  const [values] = await picture.read(wholeWindow(picture.info), 0, [0]);
  const isBad = listIn(header, 'bbl').map((flag) => Number.parseFloat(flag) === 0);
  const names = listIn(header, 'spectra names');
  return {
    wavelengthsNm,
    names: names.length === height ? names : [],
    fields: {},
    rows: Array.from({ length: height }, (_, row) =>
      values
        .subarray(row * width, (row + 1) * width)
        .map((value, band) => (isBad[band] ? Number.NaN : value)),
    ),
    fullScale: Number(header.get('reflectance scale factor')) || undefined,
  };
}
