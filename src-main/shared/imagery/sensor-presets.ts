import type { Band } from '../band';

/** What the user may say of a band. */
export type BandDetails = Pick<Band, 'name' | 'wavelengthNm' | 'widthNm' | 'unit' | 'bad'>;

/** The rows of a scene's band table. */
export function bandDetailsOf(bands: Band[]): BandDetails[] {
  return bands
    .filter(({ role }) => role === 'measurement' || role === 'context')
    .map(({ name, wavelengthNm, widthNm, unit, bad }) => ({ name, wavelengthNm, widthNm, unit, bad }));
}

const band = (name: string, wavelengthNm: number, widthNm: number): BandDetails => ({
  name,
  wavelengthNm,
  widthNm,
  unit: name === 'lwir' ? 'centikelvin' : 'count',
  bad: false,
});

const MICASENSE = [
  band('blue', 475, 32),
  band('green', 560, 27),
  band('red', 668, 14),
  band('eir', 717, 12),
  band('nir', 842, 57),
];

/** Nominal centres and widths, by rising wavelength. */
export const SENSORS: Record<string, BandDetails[]> = {
  'MicaSense RedEdge': [
    band('blue', 475, 20),
    band('green', 560, 20),
    band('red', 668, 10),
    band('eir', 717, 10),
    band('nir', 840, 40),
  ],
  'MicaSense RedEdge-MX': MICASENSE,
  'MicaSense Altum': [...MICASENSE, band('lwir', 11000, 6000)],
  'DJI P4 Multispectral': [
    band('blue', 450, 32),
    band('green', 560, 32),
    band('red', 650, 32),
    band('eir', 730, 32),
    band('nir', 840, 52),
  ],
  'DJI Mavic 3 Multispectral': [
    band('green', 560, 32),
    band('red', 650, 32),
    band('eir', 730, 32),
    band('nir', 860, 52),
  ],
};

/** The orders in which programs store a sensor's bands. */
export const BAND_ORDERS: Record<string, string[]> = {
  'Pix4D: B, G, R, edge, NIR': ['blue', 'green', 'red', 'eir', 'nir', 'lwir'],
  'OpenDroneMap: R, G, B, NIR, edge': ['red', 'green', 'blue', 'nir', 'eir', 'lwir'],
  'MicaSense card: B, G, R, NIR, edge': ['blue', 'green', 'red', 'nir', 'eir', 'lwir'],
};

export function presetBands(sensor: string, order: string): BandDetails[] {
  return BAND_ORDERS[order].flatMap((name) => SENSORS[sensor].filter((one) => one.name === name));
}
