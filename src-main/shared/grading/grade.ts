export const LETTERS = ['A', 'B', 'C', 'D', 'E', 'F'] as const;
export type Letter = (typeof LETTERS)[number];

/** A grade is always shown as its letter and word. The colours, blue to red, only support them. */
export const GRADES: Record<Letter, { word: string; colour: string; ink: string }> = {
  A: { word: 'Concealed', colour: '#2166ac', ink: '#ffffff' },
  B: { word: 'Well hidden', colour: '#7db8d9', ink: '#000000' },
  C: { word: 'Noticeable', colour: '#fee090', ink: '#000000' },
  D: { word: 'Visible', colour: '#fda04f', ink: '#000000' },
  E: { word: 'Exposed', colour: '#cf3f27', ink: '#ffffff' },
  F: { word: 'Glaring', colour: '#8e0126', ink: '#ffffff' },
};

/** The class nearest to a score, which runs from 6 (A) to 1 (F). */
export function letterOf(score: number): Letter {
  return LETTERS[6 - Math.round(score)];
}

export function gradeName(letter: Letter): string {
  return `${letter} ${GRADES[letter].word}`;
}

/** The paper's four (SAC, SDC, ASC, STF), then ours. Lists of indicator values are in this order. */
export const INDICATORS: string[] = [
  'Spectral angle',
  'Spectral slope',
  'Curve shape',
  'Texture',
  'Brightness and heat',
];

/** Null where an indicator is undefined, as spectral shape is for one band. */
export type IndicatorValues = (number | null)[];

export interface WeightSet {
  name: string;
  /** For the paper's four indicators; they sum to 1. */
  weights: number[];
}

export const PAPER_WEIGHTS: WeightSet = { name: 'paper', weights: [0.4, 0.1, 0.2, 0.3] };

export const OBSERVERS = {
  eye: 'Eye',
  nearInfrared: 'Near-infrared',
  thermal: 'Thermal',
  all: 'All bands',
} as const;
export type Observer = keyof typeof OBSERVERS;

export interface Grade {
  grade: Letter;
  score: number;
  /** 1 is as like its ground as natural patches are. */
  similarities: IndicatorValues;
  /** How much it belongs to each class, A to F; they sum to 1. */
  memberships: number[];
}

/** A band, or a run of a cube's bands, in which a target is measured. */
export interface GradedChannel {
  label: string;
  /** Who can see it; null where its wavelength is unknown. */
  observer: Exclude<Observer, 'all'> | null;
  rangeNm: [number, number] | null;
  /** The positions of its bands in the scene. */
  bands: number[];
}

export interface GradedTarget extends Grade {
  className: string;
  pixels: number;
  /** Cut by the scene's edge or by no-data. */
  partial: boolean;
  /** The 90 % interval of the score over the choice of natural patches. */
  interval: [number, number];
  /** Null is "not assessed": those bands were not flown. */
  observers: Record<Observer, Grade | null>;
  /** For each channel, target less ring, in units of the difference that natural patches show. */
  contrasts: (GradedChannel & { contrast: number })[];
  /** What exposes it most; null for a target graded A. */
  giveaway: { band: string; indicator: string } | null;
  /** Plain sentences for a commander. */
  finding: string;
  advice: string;
  weights: string;
}

export interface UngradedTarget {
  className: string;
  pixels: number;
  grade: null;
  reason: string;
  /** It would have a grade, but has not been graded as it now stands. */
  isPending?: boolean;
}

export type TargetGrade = GradedTarget | UngradedTarget;

export interface GradeSettings {
  weights: WeightSet;
  seed: number;
}

/** Scores on a grid of square cells that starts at the scene's corner; null where the target does not fit. */
export interface PlacementMap {
  /** A cell's side, px. */
  step: number;
  columns: number;
  rows: number;
  scores: (number | null)[];
}
