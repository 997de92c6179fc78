import type { ValueRange } from '../band';

/** A value for each band, by name; null where it is undefined. */
export type PerBand = Record<string, number | null>;

export interface VisibilitySettings {
  /** Rank NDVI, NDRE, GNDVI and BNDVI beside the sensor's bands. */
  indices: boolean;
  /** The user's own ranges, by band name. */
  ranges: Record<string, ValueRange>;
}

export const DEFAULT_VISIBILITY: VisibilitySettings = { indices: false, ranges: {} };

/** Mean and population standard deviation, on the band's range as 0..1. */
export interface Spread {
  mean: number;
  deviation: number;
}

export interface TargetVisibility {
  className: string;
  pixels: number;
  /** Against the scene, or a window of a large one. */
  tvi: PerBand;
  /** Against the ring of ground around the target. */
  localTvi: PerBand;
  spectra: Record<'target' | 'background' | 'ring', Record<string, Spread | null>>;
}

export interface SceneVisibility {
  /** The mean over the scene's targets. */
  tvi: PerBand;
  localTvi: PerBand;
  ranges: Record<string, ValueRange | null>;
  /** In the order of the targets given. */
  targets: TargetVisibility[];
  warnings: string[];
}

export type TviKind = 'tvi' | 'localTvi';

/** Band names, best first; those with no value come last. */
export function rankBands(values: PerBand): string[] {
  return Object.keys(values).sort((a, b) => (values[b] ?? -1) - (values[a] ?? -1));
}

/** The mean of the defined values of each band. */
export function meanPerBand(rows: PerBand[], bands: string[]): PerBand {
  const mean = (band: string): number | null => {
    const values = rows.flatMap((row) => row[band] ?? []);
    return values.length ? values.reduce((sum, value) => sum + value) / values.length : null;
  };
  return Object.fromEntries(bands.map((band) => [band, mean(band)]));
}

/** The last two bands of a TVI map: which band is best at each pixel, and its TVI there. */
export const BEST_BAND = 'best band';
export const BEST_TVI = 'best TVI';
