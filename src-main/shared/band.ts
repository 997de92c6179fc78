export type SampleType = 'int8' | 'uint8' | 'int16' | 'uint16' | 'int32' | 'uint32' | 'float32' | 'float64';

/**
 * - `measurement`: a band of the sensor.
 * - `context`: the grey of an ordinary camera's picture (VIS). Shown, never ranked.
 * - `colour`: a channel of that picture, for display.
 * - `derived`: computed from other bands, such as an index or a score.
 */
export type BandRole = 'measurement' | 'context' | 'colour' | 'derived';

export const BAND_UNITS = [
  'count',
  'reflectance',
  'radiance',
  'relative',
  'celsius',
  'kelvin',
  'centikelvin',
] as const;
export type BandUnit = (typeof BAND_UNITS)[number];

export interface Band {
  name: string;
  role: BandRole;
  sampleType: SampleType;
  wavelengthNm: number | null;
  /** Full width at half maximum. */
  widthNm: number | null;
  /** The unit of `stored value × scale + offset`. */
  unit: BandUnit;
  scale: number;
  offset: number;
  /** Marked as noise or absorption, and left out of analysis. */
  bad: boolean;
}

/** The stored values that count as 0 and as 1. */
export type ValueRange = [low: number, high: number];

export function createBand(name: string, details: Partial<Band> = {}): Band {
  return {
    role: 'measurement',
    sampleType: 'float32',
    wavelengthNm: null,
    widthNm: null,
    unit: 'count',
    scale: 1,
    offset: 0,
    bad: false,
    ...details,
    name,
  };
}

/** The positions in `bands` of those that pass the test. */
export function bandsWhere(bands: Band[], test: (band: Band) => boolean): number[] {
  return bands.flatMap((band, index) => (test(band) ? [index] : []));
}

/** A sensor band that analysis may use. */
export function isMeasured(band: Band): boolean {
  return band.role === 'measurement' && !band.bad;
}

const THERMAL_FROM_NM = 3000;
const TO_CELSIUS: Partial<Record<BandUnit, (value: number) => number>> = {
  celsius: (value) => value,
  kelvin: (value) => value - 273.15,
  centikelvin: (value) => value / 100 - 273.15,
};

export function isThermal(band: Band): boolean {
  return band.name === 'lwir' || band.unit in TO_CELSIUS || (band.wavelengthNm ?? 0) >= THERMAL_FROM_NM;
}

/** A stored value in the band's physical unit; temperatures are in °C. */
export function physicalValue(band: Band, stored: number): number {
  const value = stored * band.scale + band.offset;
  return TO_CELSIUS[band.unit]?.(value) ?? value;
}

export function unitSymbol(band: Band): string {
  return band.unit in TO_CELSIUS ? '°C' : '';
}
