import type { Band } from './band';

interface KnownBand {
  name: string;
  label: string;
  /** For a reader who does not know the label. */
  words: string;
  /** Matches a spelling in lower case, with separators removed. */
  spelling: RegExp;
  /** The wavelengths that can stand for this band: lowest, typical, highest. */
  rangeNm?: [number, number, number];
}

/** In display order. */
const KNOWN_BANDS: KnownBand[] = [
  { name: 'vis', label: 'VIS', words: 'visible light', spelling: /^(vis|visual|visible|rgb)$/ },
  { name: 'blue', label: 'Blue', words: 'blue light', spelling: /^(blue|blu|b)$/, rangeNm: [430, 475, 510] },
  {
    name: 'green',
    label: 'Green',
    words: 'green light',
    spelling: /^(green|gre|g)$/,
    rangeNm: [520, 560, 590],
  },
  { name: 'red', label: 'Red', words: 'red light', spelling: /^(red|r)$/, rangeNm: [620, 668, 690] },
  {
    name: 'eir',
    label: 'EIR',
    words: 'light just beyond red',
    spelling: /^(eir|re|reg|rededge|edgeinfrared)$/,
    rangeNm: [700, 717, 750],
  },
  {
    name: 'nir',
    label: 'NIR',
    words: 'near-infrared light',
    spelling: /^(nir|nearir|nearinfrared)$/,
    rangeNm: [760, 842, 1000],
  },
  {
    name: 'lwir',
    label: 'LWIR',
    words: 'thermal infrared',
    spelling: /^(lwir|tir|thermal|thermalir|thermalinfrared|longwaveinfrared)$/,
    rangeNm: [7000, 10500, 15000],
  },
];

export const COLOUR_CHANNELS: string[] = ['vis.red', 'vis.green', 'vis.blue'];

/** Our name for a band as a camera or a person spells it, or null where we do not know it. */
export function recogniseBand(spelling: string): string | null {
  const bare = spelling.toLowerCase().replace(/[\s_.-]+/g, '');
  return KNOWN_BANDS.find((known) => known.spelling.test(bare))?.name ?? null;
}

/** Orders known bands by wavelength, then the rest as a person would: b2 before b10. */
export function compareBandNames(a: string, b: string): number {
  const position = (name: string): number => {
    const index = KNOWN_BANDS.findIndex((known) => known.name === name);
    return index < 0 ? KNOWN_BANDS.length : index;
  };
  return position(a) - position(b) || a.localeCompare(b, 'en', { numeric: true });
}

export function bandLabel(name: string): string {
  if (/^[bg]?ndvi$|^ndre$/.test(name)) return name.toUpperCase();
  return KNOWN_BANDS.find((known) => known.name === name)?.label ?? name;
}

/** A band that is only numbered, as a cube's are, goes by its wavelength. */
export function labelOfBand({ name, wavelengthNm }: Pick<Band, 'name' | 'wavelengthNm'>): string {
  return wavelengthNm && /^\D{0,5}[\d.]+$/.test(name) ? `${Math.round(wavelengthNm)} nm` : bandLabel(name);
}

/** The label of one of a scene's bands, by its name. */
export function labelAmong(bands: Band[], name: string): string {
  return labelOfBand(bands.find((band) => band.name === name) ?? { name, wavelengthNm: null });
}

const NOUNS: Record<string, string> = { eir: 'red edge', nir: 'near-infrared', lwir: 'thermal' };

/** What its label leaves unsaid: "near-infrared, 842 nm". */
export function aboutBand(bands: Band[], name: string): string {
  const nm = bands.find((band) => band.name === name)?.wavelengthNm;
  const length = nm && (nm < 3000 ? `${Math.round(nm)} nm` : `${(nm / 1000).toFixed(1)} µm`);
  const noun = Object.hasOwn(NOUNS, name) && NOUNS[name];
  return [noun, length !== labelAmong(bands, name) && length].filter(Boolean).join(', ');
}

/** A band's label, or a range such as "700–750 nm", as a sentence for a commander gives it. */
export function bandInWords(label: string): string {
  const known = KNOWN_BANDS.find((band) => band.label === label);
  return known?.words ?? (label.endsWith(' nm') ? `light of ${label}` : `the band “${label}”`);
}

/** The position of the band of that name, or else of the one nearest to it in wavelength; −1 if none. */
export function findBand(bands: Band[], name: string): number {
  const named = bands.findIndex((band) => band.name === name);
  const range = KNOWN_BANDS.find((known) => known.name === name)?.rangeNm;
  if (named >= 0 || !range) return named;
  const [lowest, typical, highest] = range;
  const gaps = bands.map(({ wavelengthNm: nm, bad }) =>
    nm !== null && !bad && nm >= lowest && nm <= highest ? Math.abs(nm - typical) : Infinity,
  );
  const smallest = Math.min(...gaps);
  return smallest === Infinity ? -1 : gaps.indexOf(smallest);
}

/** The positions of the named bands, or null unless all are there. */
export function findBands(bands: Band[], names: string[]): number[] | null {
  const found = names.map((name) => findBand(bands, name));
  return found.includes(-1) ? null : found;
}

/** Red, green and blue for a natural picture: the camera's own, or else the sensor's. */
export function trueColourBands(bands: Band[]): number[] | null {
  return findBands(bands, COLOUR_CHANNELS) ?? findBands(bands, ['red', 'green', 'blue']);
}

/** Where a band of this name usually lies, nm; null for a name that we do not know. */
export function typicalWavelength(name: string): number | null {
  return KNOWN_BANDS.find((known) => known.name === name.replace(/^vis\./, ''))?.rangeNm?.[1] ?? null;
}
