import type { Aperture } from './aperture-layout';
import type { LibrarySummary } from './spectral-library';

/** Values by ascending wavelength, joined by straight lines; 0 outside them. */
export interface Curve {
  name: string;
  wavelengthsNm: number[];
  values: number[];
}

export const FILTER_KINDS = {
  metal: 'Metal interference',
  gaussian: 'Gaussian',
  'band-pass': 'Band-pass',
  'linear-variable': 'Linear variable',
  bands: 'The measured bands',
} as const;
export const ILLUMINATIONS = {
  ideal: 'Ideal',
  daylight: 'Daylight (5,778 K)',
  halogen: 'Halogen (3,000 K)',
} as const;
export const DETECTOR_MATERIALS = {
  'vis-swir': 'Visible and SWIR',
  silicon: 'Silicon',
  ingaas: 'InGaAs',
  ideal: 'Ideal',
} as const;
export const SELECTION_METHODS = {
  mahalanobis: 'Mahalanobis',
  even: 'Evenly spread',
  paper: 'cDisc and MmCCR (paper)',
  cosine: 'cDisc and cosine MmCCR',
  cdisc: 'cDisc alone',
  exhaustive: 'Exhaustive',
  classifier: 'Scored by the classifier',
  tvi: 'TVI of targets',
} as const;
/** What a design may ask for. `best` takes the method that validates best, among those that are judged. */
export const DESIGN_METHODS = { best: 'Whichever validates best', ...SELECTION_METHODS } as const;
export const CLASSIFIERS = { svm: 'SVM', forest: 'Random forest' } as const;

export type FilterKind = keyof typeof FILTER_KINDS;
export type SelectionMethod = keyof typeof SELECTION_METHODS;

export interface Filter {
  name: string;
  centreNm: number;
  /** Full width at half maximum. */
  widthNm: number;
  cost: number;
  /** A kind that we model, or the user's own transmission. */
  shape: FilterKind | Curve;
}

export interface Catalogue {
  kind: FilterKind;
  fromNm: number;
  toNm: number;
  count: number;
  /** A linear variable filter has this width at 1000 nm, and widens in proportion. */
  widthNm: number;
  /** The user's own filters, in place of the generated ones. */
  own: Curve[];
  /** By a filter's name, a wavelength or a range; any other costs 1. */
  costs: Record<string, number>;
}

export interface Optics {
  illumination: keyof typeof ILLUMINATIONS | Curve;
  detector: keyof typeof DETECTOR_MATERIALS | Curve;
  /** Whether a metal interference filter's higher orders are blocked. */
  blocked: boolean;
  angleDeg: number;
  whiteBalance: boolean;
  /** The standard deviation of a response, as a share of white. */
  noise: number;
  /** The standard deviation of a filter's centre from one camera to the next. */
  toleranceNm: number;
}

export interface Constraints {
  noOverlap: boolean;
  /** Filters by name, or by a wavelength in their passband. Forbidden ones may also be a range, as `1350-1450`. */
  required: string[];
  forbidden: string[];
  costLimit: number | null;
}

export interface DesignSettings {
  /** The labels to use; null for the library's likeliest. */
  field: string | null;
  channels: number;
  method: keyof typeof DESIGN_METHODS;
  /** For the TVI criterion: the classes to expose. The others are backgrounds. */
  targets: string[];
  classifier: keyof typeof CLASSIFIERS;
  /** Also judge every other way of selecting. */
  compareMethods: boolean;
  catalogue: Catalogue;
  optics: Optics;
  constraints: Constraints;
  seed: number;
}

/** A scene with fewer bands than this is no cube, and filters cannot be simulated on it. */
export const FEWEST_FOR_FILTERS = 16;
export const MOST_FILTERS = 512;
export const MOST_CHANNELS = 64;

export const DEFAULT_DESIGN: DesignSettings = {
  field: null,
  channels: 12,
  method: 'best',
  targets: [],
  classifier: 'svm',
  compareMethods: false,
  catalogue: { kind: 'metal', fromNm: 400, toNm: 1700, count: 52, widthNm: 30, own: [], costs: {} },
  optics: {
    illumination: 'ideal',
    detector: 'vis-swir',
    blocked: true,
    angleDeg: 0,
    whiteBalance: true,
    noise: 0,
    toleranceNm: 0,
  },
  constraints: { noOverlap: false, required: [], forbidden: [], costLimit: null },
  seed: 1,
};

/** Shares in 0..1 over five folds: their mean and standard deviation, and the mean of each class's own accuracy. */
export interface Accuracy {
  mean: number;
  spread: number;
  balanced: number;
  /** The solver's cap on iterations stopped at least one of its fits. */
  capped: boolean;
}

/** One way of choosing channels, judged at every setting of the classifier. */
export interface Contender {
  label: string;
  accuracy: Accuracy;
  /** In the order of `Judgement.settings`. */
  bySetting: Accuracy[];
}

export interface Judgement {
  settings: string[];
  /** The design first, then equidistant channels, then the others. */
  contenders: Contender[];
  /** The share of the largest class. */
  majority: number;
  /** The accuracy with the first 1, 2, … channels, and with as many equidistant ones. */
  curve: { selected: Accuracy; equidistant: Accuracy }[];
  /** The fewest channels whose accuracy is within one standard error of the best. */
  enough: number;
}

export interface SensorDesign {
  libraryName: string;
  settings: DesignSettings;
  /** The method that won, where the settings asked for the best. */
  winner?: SelectionMethod;
  /** The camera that is laid out for it, once one has been. */
  aperture?: Aperture;
  library: LibrarySummary;
  /** Most important first, with each passband at the library's plotted wavelengths. */
  channels: (Filter & { passband: number[] })[];
  /** Null where the library is too small to cross-validate. */
  judgement: Judgement | null;
  warnings: string[];
}

/** "64.6 ± 3.2 %", with an asterisk where the solver's cap was hit. */
export function formatAccuracy({ mean, spread, capped }: Accuracy): string {
  return `${(100 * mean).toFixed(1)} ± ${(100 * spread).toFixed(1)} %${capped ? '*' : ''}`;
}

/** Each way of choosing, and the largest class, as rows of label, accuracy and balanced accuracy. */
export function accuracyRows({ contenders, majority }: Judgement, classCount: number): string[][] {
  const percent = (share: number): string => `${(100 * share).toFixed(1)} %`;
  return [
    ...contenders.map(({ label, accuracy }) => [label, formatAccuracy(accuracy), percent(accuracy.balanced)]),
    ['Always the largest class', percent(majority), percent(1 / classCount)],
  ];
}

/** The longest wavelength of a design, at which its optics do worst. */
export function longestWavelength({ channels }: SensorDesign): number {
  return Math.max(...channels.map(({ centreNm }) => centreNm || 0)) || 1000;
}

/** The method that chose a design's channels. */
export function methodOf({ settings, winner }: SensorDesign): SelectionMethod {
  return winner ?? (settings.method as SelectionMethod);
}
