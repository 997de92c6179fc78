/** Spectra as they were read or collected. */
export interface SpectralLibrary {
  name: string;
  /** Ascending. NaN for a scene's band whose wavelength is not known. */
  wavelengthsNm: number[];
  /** Where the spectra came from a scene, its bands' names. */
  bandNames: string[] | null;
  names: string[];
  /** Columns of labels, each with a text for every spectrum; empty where it has none. */
  fields: Record<string, string[]>;
  /** Spectra of one group, such as the pixels of one target, are never split between training and test. */
  groups: number[] | null;
  /** Reflectance as a fraction, spectrum after spectrum. NaN is a gap. */
  values: Float32Array;
}

export interface ClassSpectrum {
  name: string;
  count: number;
  /** At the library's plotted wavelengths; null in a gap. */
  mean: (number | null)[];
}

/** What a screen shows of a library, with its spectra labelled by one field. */
export interface LibrarySummary {
  field: string;
  fields: string[];
  spectrumCount: number;
  wavelengthsNm: number[];
  bandNames: string[] | null;
  classes: ClassSpectrum[];
  warnings: string[];
}

/** The same for every way of typing a name or a label: its case, spacing, accents' encoding, a final full stop. */
export function labelKey(text: string = ''): string {
  return text
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=.)\.$/, '');
}

/** Limits, far above any published library. */
export const MOST_SPECTRA = 100_000;
export const MOST_LIBRARY_VALUES = 60e6;
