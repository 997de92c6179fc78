import type { Outline } from '../target';

export const CLASSIFY_METHODS = {
  md: 'Minimum distance',
  ml: 'Maximum likelihood',
  sam: 'Spectral angle',
  forest: 'Random forest',
  svm: 'Support vector machine',
  ann: 'Perceptron network',
  cnn: 'Patch CNN',
  objects: 'Objects',
  isodata: 'ISODATA',
  rules: 'Decision rules',
} as const;
export type ClassifyMethod = keyof typeof CLASSIFY_METHODS;

export function needsTraining(method: ClassifyMethod): boolean {
  return method !== 'isodata' && method !== 'rules';
}

export interface LandClass {
  code: number;
  name: string;
  /** `#rrggbb` */
  colour: string;
}

/** Ground that is known to be of one class. A point is the outline of its pixel. */
export interface TrainingRegion {
  className: string;
  outline: Outline;
}

export interface StoredRegion extends TrainingRegion {
  id: number;
}

export interface Rule {
  className: string;
  /** Band maths that is true where the rule applies. */
  condition: string;
}

/** How a model is learned. */
export interface ClassifySettings {
  method: ClassifyMethod;
  /** Names of bands and indices; null for all the scene's bands. */
  bands: string[] | null;
  /** Classify on this many principal components of those bands. */
  components: number | null;
  leftOut: string[];
  rules: Rule[];
  trees: number;
  hidden: number;
  clusters: number;
  /** The side of a segment, px; null for one that suits the scene. */
  segment: number | null;
  seed: number;
}

/** The paper's, where it gives them. */
export const DEFAULT_CLASSIFY: ClassifySettings = {
  method: 'ml',
  bands: null,
  components: null,
  leftOut: [],
  rules: [],
  trees: 10,
  hidden: 16,
  clusters: 6,
  segment: null,
  seed: 1,
};

/** What is done to a model's answers. */
export interface MapFinish {
  /** Pixels less confident than this, 0..1, stay unclassified. */
  reject: number;
  /** The side of the majority filter, px; 1 for none. */
  majority: number;
  /** Patches of fewer pixels join their neighbours; 1 for none. */
  sieve: number;
}

export const NO_FINISH: MapFinish = { reject: 0, majority: 1, sieve: 1 };
export const CLASSIFY_LIMITS = {
  classes: 250,
  rules: 100,
  trees: 500,
  hidden: 128,
  clusters: 64,
  segment: 64,
  majority: 15,
  sieve: 256,
};

export const UNCLASSIFIED = 'unclassified';

/** A map's codes for a pixel that has no class and for one that has no data. Neither is ever a class's own. */
export function reservedCodes(classes: LandClass[]): {
  unclassified: number;
  noData: number;
  sampleType: 'uint8' | 'uint16';
} {
  const isByte = classes.every(({ code }) => code < 254);
  return isByte
    ? { unclassified: 254, noData: 255, sampleType: 'uint8' }
    : { unclassified: 65_534, noData: 65_535, sampleType: 'uint16' };
}

/** A map's classes and then "unclassified". */
/** With the colours that the user has chosen. They change no pixel's class. */
export function recoloured<Class extends LandClass>(classes: Class[], colours: Recipe['colours']): Class[] {
  return classes.map((one) =>
    Object.hasOwn(colours, one.name) ? { ...one, colour: colours[one.name] } : one,
  );
}

export function legendOf(classes: LandClass[]): LandClass[] {
  return [...classes, { code: reservedCodes(classes).unclassified, name: UNCLASSIFIED, colour: '#000000' }];
}

/** Shares in 0..1. A value that no pixel defines is null, never 0. */
export interface MapAccuracy {
  classNames: string[];
  /** Pixels by reference class and then by mapped class, whose last column is "unclassified". */
  confusion: number[][];
  overall: number | null;
  kappa: number | null;
  perClass: { name: string; producers: number | null; users: number | null; kappa: number | null }[];
}

export interface ClassSignatures {
  bands: string[];
  classes: { name: string; pixels: number; regions: number; means: number[]; deviations: number[] }[];
  /** The Jeffries–Matusita distance of each pair, from 0 (alike) to 2 (apart). */
  separability: number[][];
}

export interface ClassArea extends LandClass {
  pixels: number;
  hectares: number | null;
}

export function formatShare(share: number | null): string {
  return share === null ? '–' : `${(100 * share).toFixed(1)} %`;
}

export function formatKappa(kappa: number | null): string {
  return kappa?.toFixed(3) ?? '–';
}

/** One method on one set of bands, run over a whole scene. */
export interface MethodRun {
  method: ClassifyMethod;
  bands: string[] | null;
  seconds: number;
  /** The most that the whole engine held meanwhile. */
  megabytes: number;
  overall: number | null;
  kappa: number | null;
}

/** Everything that decides a map, apart from the scene and its regions. */
export interface Recipe {
  settings: ClassifySettings;
  finish: MapFinish;
  /** The path of a saved model, which is then applied and nothing is trained. */
  savedModel: string | null;
  /** `#rrggbb` by class, where the user has chosen one. */
  colours: Record<string, string>;
}

export const DEFAULT_RECIPE: Recipe = {
  settings: DEFAULT_CLASSIFY,
  finish: NO_FINISH,
  savedModel: null,
  colours: {},
};

export interface ClassMapSummary {
  method: ClassifyMethod;
  finish: MapFinish;
  /** The last is "unclassified". */
  areas: ClassArea[];
  accuracy: MapAccuracy | null;
  seconds: number;
  /** The fingerprint of the recipe and the regions. */
  inputs: string;
}
