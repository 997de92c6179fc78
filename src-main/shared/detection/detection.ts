import type { Outline } from '../target';

export const DETECTORS = {
  default: 'Default',
  rx: 'Global RX',
  'local-rx': 'Local RX',
  sam: 'Spectral angle',
  mf: 'Matched filter',
  ace: 'ACE',
  learned: 'Learned',
} as const;
export type DetectorMethod = keyof typeof DETECTORS;

/** The detectors that look for a given spectrum. */
export const MATCH_METHODS: DetectorMethod[] = ['sam', 'mf', 'ace'];

/** What to find more of: stored values by band name, from a target, or a library's reflectance by wavelength. */
export type SoughtSpectrum =
  { byBand: Record<string, number> } | { wavelengthsNm: number[]; values: (number | null)[] };

export interface DetectorSettings {
  method: DetectorMethod;
  /** Names of bands and indices; null for all the scene's bands. */
  bands: string[] | null;
  /** The length of what is sought; null for a size that suits the scene. */
  size: { value: number; unit: 'm' | 'px' } | null;
  /** The sides of local RX's inner and outer windows, px; both odd. */
  windows: [number, number];
  sought: SoughtSpectrum | null;
}

/** In a project, a trained model may choose each scene's bands, in place of `bands`. */
export interface SearchSettings extends DetectorSettings {
  advice?: { modelId: number; group: string };
}

export const DEFAULT_DETECTOR: DetectorSettings = {
  method: 'default',
  bands: null,
  size: null,
  windows: [41, 101],
  sought: null,
};

export interface Candidate {
  /** The pixel with the highest score. */
  x: number;
  y: number;
  score: number;
  outline: Outline;
  pixels: number;
  /** The longer side of its bounds, where the scale is known. */
  sizeM: number | null;
  /** The band in which it differs most from the ground around it. */
  band: string;
  /** By band: its mean less its ring's, in the ring's standard deviations. */
  contrasts: Record<string, number>;
  /** From the learned detector, which ranks by it: the share of its trees that take this for a target. */
  likelihood?: number;
}

export type Verdict = 'open' | 'confirmed' | 'rejected';

export interface StoredCandidate extends Candidate {
  id: number;
  sceneId: number;
  method: DetectorMethod;
  verdict: Verdict;
  /** Its own id while it is confirmed, and so a target. */
  targetId: number | null;
}

/** How one detector did on labelled scenes. */
export interface DetectorEvaluation {
  label: string;
  /** Pixel AUC, averaged over the scenes that hold the class. */
  auc: Record<string, number>;
  meanAuc: number;
  /** False and true positive rates of pixels, averaged over classes. */
  roc: [number, number][];
  targets: number;
  foundInTopTen: number;
  /** False alarms per `areaUnit` against targets found, as the threshold falls. */
  foundAgainstFalseAlarms: [number, number][];
  areaUnit: 'hectare' | 'megapixel';
}

/** What a candidate is ranked by. */
export function strengthOf({ score, likelihood }: Pick<Candidate, 'score' | 'likelihood'>): number {
  return likelihood ?? score;
}

/** A larger scene's scores are kept by a full run, so that they can be seen zoomed out, px. */
export const LIVE_AT_ANY_ZOOM: number = 1280 ** 2;

/** The largest side of a local RX window, px. */
export const LARGEST_WINDOW = 601;
