/** Reflectance in blue, green, red, EIR and NIR, then the temperature in °C on a mild, sunny day. */
export type Material = [number, number, number, number, number, number];

export const SAMPLE_BANDS: { name: string; wavelengthNm: number }[] = [
  { name: 'blue', wavelengthNm: 475 },
  { name: 'green', wavelengthNm: 560 },
  { name: 'red', wavelengthNm: 668 },
  { name: 'eir', wavelengthNm: 717 },
  { name: 'nir', wavelengthNm: 842 },
  { name: 'lwir', wavelengthNm: 10500 },
];
export const THERMAL = 5;

/** Plausible values, not measurements. */
export const GROUND = {
  grass: [0.04, 0.105, 0.055, 0.25, 0.46, 21],
  dryGrass: [0.085, 0.16, 0.17, 0.26, 0.35, 26],
  scrub: [0.03, 0.075, 0.042, 0.2, 0.42, 19.5],
  tree: [0.025, 0.08, 0.032, 0.24, 0.54, 17.5],
  autumnTree: [0.035, 0.125, 0.15, 0.27, 0.42, 18],
  gravel: [0.2, 0.225, 0.235, 0.25, 0.27, 29],
  road: [0.1, 0.105, 0.11, 0.115, 0.125, 34],
  paint: [0.5, 0.52, 0.52, 0.52, 0.5, 31],
} satisfies Record<string, Material>;
