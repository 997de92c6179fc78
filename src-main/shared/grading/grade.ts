import type { Outline, Point } from '../target';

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

/** Marks the pixels that were judged, where they are not the whole outline. */
export const JUDGED_COLOUR = '#ff6ec7';

/** The class nearest to a score, which runs from 6 (A) to 1 (F). */
export function letterOf(score: number): Letter {
  return LETTERS[6 - Math.round(score)];
}

/** To one decimal, which never rounds a score up into the next class. */
export function formatScore(score: number): string {
  const rounded = Math.round(10 * score) / 10;
  return (letterOf(rounded) === letterOf(score) ? rounded : rounded - 0.1).toFixed(1);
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

/** The paper's four weights. A grade halves them, and gives the other half to brightness and heat. */
export const BUILT_IN_WEIGHTS: WeightSet = { name: 'built-in', weights: [0.4, 0.1, 0.2, 0.3] };

export const OBSERVERS = {
  eye: 'Eye',
  nearInfrared: 'Near-infrared',
  thermal: 'Thermal',
  all: 'All bands',
} as const;
export type Observer = keyof typeof OBSERVERS;
export const EVERY_OBSERVER = Object.keys(OBSERVERS) as Observer[];

/** As a sentence names them. */
export const OBSERVERS_IN_WORDS: Record<Observer, string> = {
  eye: 'the eye',
  nearInfrared: 'a near-infrared camera',
  thermal: 'a thermal camera',
  all: 'all bands together',
};

/** The observer with the lowest score, or the first of equals; undefined if none of them has one. */
export function worstObserver(
  grades: Partial<Record<Observer, { score: number } | null>>,
  among: Observer[] = EVERY_OBSERVER,
): Observer | undefined {
  const scoreOf = (observer: Observer): number => grades[observer]?.score ?? Infinity;
  return among.filter((observer) => grades[observer]).sort((a, b) => scoreOf(a) - scoreOf(b))[0];
}

/** Whether a grade is A or B, as natural ground's is. */
export function isHidden({ grade }: { grade: Letter }): boolean {
  return grade <= 'B';
}

export function isPlainlyVisible({ grade }: { grade: Letter }): boolean {
  return grade >= 'D';
}

/** What can give a target away. The table of advice has a row for each. */
export const CAUSES = [
  'bright',
  'dark',
  'colour',
  'bright in near-infrared',
  'dark in near-infrared',
  'spectrum',
  'warm',
  'cold',
  'texture',
  'search',
] as const;
export type Cause = (typeof CAUSES)[number];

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

/** What one observer makes of a target. */
export interface ObserverGrade extends Grade {
  /** What exposes it most; both are null where the grade is A. */
  giveaway: { band: string; indicator: string } | null;
  cause: Cause | null;
  /** A plain sentence for a commander. */
  finding: string;
  /** It judged the target's `part`, and not its whole outline. */
  isOfPart: boolean;
}

/** The grade of its worst observer, with those of the others. */
export interface GradedTarget extends ObserverGrade {
  className: string;
  pixels: number;
  decidedBy: Observer;
  /** Cut by the scene's edge or by no-data. */
  partial: boolean;
  /** The 90 % interval of the score over the choice of natural patches. */
  interval: [number, number];
  /** Null is "not assessed": those bands were not flown. */
  observers: Record<Observer, ObserverGrade | null>;
  /** The pixels that stand out, in or just beside the outline, where any observer judged those. */
  part: Outline | null;
  /** For each channel, target less ring, in units of the difference that natural patches show. */
  contrasts: (GradedChannel & { contrast: number })[];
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
export interface SitingMap {
  /** A cell's side, px. */
  step: number;
  columns: number;
  rows: number;
  scores: (number | null)[];
}

/** A place of the siting map where a target would be better hidden, in its scene's pixels. */
export interface BetterSpot {
  at: Point;
  grade: Letter;
  /** Its distance and direction from the target, as in "12 m to the north-east". */
  way: string;
}
