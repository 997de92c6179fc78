import { bandLabel } from '../band-names';
import type { Window } from '../window';
import type { TrainingForm } from './training-settings';

/** The group of all targets, whatever their class. */
export const ANY_GROUP = 'any';
export const MODEL_EXTENSION = 'bsmodel';

export const PAPER_LEARNERS = ['svr', 'forest', 'boosting'] as const;
export const MODEL_KINDS = [...PAPER_LEARNERS, 'ranker', 'static'] as const;
export type PaperLearner = (typeof PAPER_LEARNERS)[number];
export type ModelKind = (typeof MODEL_KINDS)[number];

export const KIND_NAMES: Record<ModelKind, string> = {
  svr: 'ε-SVR',
  forest: 'Random forest',
  boosting: 'Boosted trees',
  ranker: 'Ranking forest',
  static: 'Static order',
};

/** What stays whole on one side of a split. A patch is a set of overlapping windows. */
export type HeldOutUnit = 'flight' | 'site' | 'capture' | 'patch';
export type SplitKind = HeldOutUnit | 'random';

export const SPLIT_NAMES: Record<SplitKind, string> = {
  flight: 'Flights held out',
  site: 'Sites held out',
  capture: 'Captures held out',
  patch: 'Patches held out',
  random: 'Random split',
};

const HARALICK = [
  'energy',
  'contrast',
  'correlation',
  'variance',
  'homogeneity',
  'sum average',
  'sum variance',
  'sum entropy',
  'entropy',
  'difference variance',
  'difference entropy',
  'information 1',
  'information 2',
  'maximal correlation',
];

/** The context state's 46 values, in order. */
export const CONTEXT_NAMES: string[] = [
  ...Array.from({ length: 17 }, (_, bits) => `LBP ${bits}`),
  'LBP non-uniform',
  ...HARALICK.map((name) => `${name} mean`),
  ...HARALICK.map((name) => `${name} range`),
];

/** Cell [r][c] is about the first r + 1 predicted bands being among the best c + 1. Null where it is undefined. */
export type AccuracyTable = (number | null)[][];

export interface ModelScore {
  kind: ModelKind;
  /** The paper's Table 5, as shares, with the ends of each 95 % interval. */
  accuracy: AccuracyTable;
  low: AccuracyTable;
  high: AccuracyTable;
  /** Relative gains, where 0.5 is +50 %: Table 6, and Table 7 for a specialised model. */
  overStatic: AccuracyTable | null;
  overGeneral: AccuracyTable | null;
  /** The mean share of the best band's TVI that the recommended band delivers. */
  delivered: number;
  /** By tested sample, then band. TVI for the paper's learners; for the others, only the order counts. */
  predicted: number[][];
}

export interface Evaluation {
  split: SplitKind;
  /** The samples that were tested, and their TVI by band. */
  samples: number[];
  actual: number[][];
  models: ModelScore[];
}

/** A grid search for one band, on all of a group's samples. */
export interface GridResult {
  candidates: Record<string, number | string>[];
  /** Empty where there was only one candidate. */
  rmse: number[];
  chosen: number;
}

/** The bands to search for a group's targets. */
export interface SearchBands {
  /** Sets of three, best first. A scene is searched in the first that it has. */
  sets: string[][];
  /** What the default detector finds on held-out ground, in the first set and in all the bands. Null if none was held out. */
  heldOut: { targets: number; found: number; foundInAll: number } | null;
}

export interface GroupReport {
  group: string;
  sampleCount: number;
  /** What `recommend` uses. */
  best: ModelKind;
  staticOrder: string[];
  /** The split that was asked for comes first. */
  evaluations: Evaluation[];
  /** By band. */
  tuning: Record<PaperLearner, GridResult>[];
  /** The forests' share of gain for each context value, averaged over bands. */
  importance: number[];
  /** A model of release 0.1.0 has none. */
  search?: SearchBands;
}

/** What a model was trained on and how good it is. */
export interface TrainingReport {
  /** Of Bandsight. */
  version: string;
  seed: number;
  bands: string[];
  contextBand: string;
  /** The side of the windows, px; null where whole captures were used. */
  window: number | null;
  scenes: { name: string; flight: string }[];
  samples: { scene: number; window: Window }[];
  groups: GroupReport[];
  warnings: string[];
  /** Those of the project that exported the model. */
  indices?: OptimisedIndex[];
}

export interface ModelSummary {
  id: number;
  name: string;
  createdAt: string;
  bands: string[];
  sceneCount: number;
  /** For each group, the model that is used and its Top-1 beside the static order's. */
  groups: {
    group: string;
    split: SplitKind;
    best: ModelKind;
    top1: number;
    staticTop1: number;
    delivered: number;
    search?: SearchBands['heldOut'];
  }[];
  /** Absent from a model of format 1. */
  training?: { flightCount: number; contextBand: string; settingsTried: number; seed: number };
  /** Absent unless it was trained in this project. */
  asked?: TrainingForm;
}

export interface Recommendation {
  /** Best first. */
  bands: string[];
  /** Those to search together. */
  searchBands: string[];
  kind: ModelKind;
  /** The distance to the nearest training sample, where above 1 is unlike anything trained on. */
  novelty: number;
  unfamiliar: boolean;
  cells: { window: Window; band: string; unfamiliar: boolean }[];
}

/** Positions from the highest score to the lowest, the first among equals. */
export function orderOf(scores: number[]): number[] {
  return [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
}

export function top1Of({ accuracy }: Pick<ModelScore, 'accuracy'>): number {
  return accuracy[0][0] ?? 0;
}

/** The evaluation on unseen ground, where there is one. */
export function strictest(evaluations: Evaluation[]): Evaluation {
  return evaluations.find(({ split }) => split !== 'random') ?? evaluations[0];
}

export function scoreOf({ models }: Evaluation, kind: ModelKind): ModelScore {
  return models[MODEL_KINDS.indexOf(kind)];
}

export function percent(share: number | null): string {
  return share === null ? '–' : `${Math.round(100 * share)} %`;
}

export const UNFAMILIAR =
  'This ground is unlike anything that the model was trained on, so nothing is predicted for it. The bands are in the order that was best over all the training ground.';

/** As in "26 of 27", or a dash where the search was not judged. */
export function formatFinds(heldOut: SearchBands['heldOut'] | undefined): string {
  return heldOut ? `${heldOut.found} of ${heldOut.targets}` : '–';
}

export function describeSearchBands({ sets: [best], heldOut }: SearchBands): string {
  const found = heldOut
    ? `On ground that was held out of the choice, three bands find ${formatFinds(heldOut)} targets among each capture’s first ten candidates, and all the bands find ${heldOut.foundInAll}.`
    : 'No scene could be held out to test that.';
  return `Search ${best.map(bandLabel).join(', ')} together. ${found}`;
}

/** Top-1 with its 95 % interval, as in "75 % (52–91)". */
export function formatTop1({ accuracy, low, high }: ModelScore): string {
  const [from, to] = [low, high].map((table) => Math.round(100 * (table[0][0] ?? 0)));
  return `${percent(accuracy[0][0])} (${from}–${to})`;
}

/** TVI on the scenes that an index was fitted to, and on held-out ones where there are any. */
export interface IndexScore {
  expression: string;
  train: number;
  test: number | null;
}

export const INDEX_NAMES = {
  linear: 'Linear ratio',
  ratio: 'Plain ratio',
  difference: 'Normalised difference',
} as const;

export interface OptimisedIndex extends Record<keyof typeof INDEX_NAMES, IndexScore> {
  group: string;
  split: HeldOutUnit | null;
  /** Chosen with hindsight on the same targets, which favours it. */
  bestBand: { name: string; tvi: number };
}
