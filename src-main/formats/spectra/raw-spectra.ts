import { InputError } from '#main/shared/input-error';
import { MOST_LIBRARY_VALUES, MOST_SPECTRA } from '#main/shared/sensor/spectral-library';

/** Spectra as a file gives them: in any order of wavelength, and on any scale. */
export interface RawSpectra {
  wavelengthsNm: number[];
  /** Empty where the file names none. */
  names: string[];
  fields: Record<string, string[]>;
  rows: ArrayLike<number>[];
  /** The value of full reflectance, where the file says. */
  fullScale?: number;
}

export function checkLibrarySize(path: string, spectra: number, wavelengths: number): void {
  if (spectra > MOST_SPECTRA || spectra * wavelengths > MOST_LIBRARY_VALUES) {
    throw new InputError(
      `${path}: a library may hold ${MOST_SPECTRA} spectra and ${MOST_LIBRARY_VALUES / 1e6} million values.`,
    );
  }
}
