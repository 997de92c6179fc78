import type { Outline } from '../target';
import type { IndicatorValues, Letter } from './grade';

/** The most targets, and the most backgrounds, in one comparison. */
export const MOST_COMPARED = 12;

/** A piece of ground that targets are compared with. */
export interface Background {
  name: string;
  outline: Outline;
  /** Only the pixels within the outline that the scene's class map gives this class. */
  landClass?: string;
}

/** A target on a background, with the paper's four similarities between them. */
export interface Pairing {
  target: string;
  background: string;
  indicators: IndicatorValues;
  /** The worst observer's score if the target stood there; null where that cannot be told. */
  score: number | null;
}

export interface RankedPairing extends Pairing {
  /** The letter of `score`. */
  grade: Letter | null;
  /** Its place in the paper's own order, from 1. */
  paperRank: number;
  /** Equation 11: each indicator over the best of its table. */
  normalised: IndicatorValues;
  /** This pairing's row of the decision matrix, A to F. */
  decision: number[];
  greyClass: Letter;
  measure: number;
  coefficient: number;
}

/** One subject's pairings, best first. The paper's classes are relative to the others in the same table. */
export interface Ranking {
  subject: string;
  rows: RankedPairing[];
}

export interface Comparison {
  relative: true;
  weights: string;
  /** Which ground suits each target. */
  byTarget: Ranking[];
  /** Which target is best on each ground. */
  byBackground: Ranking[];
}

/** The one order of pairings: by the grade that each would earn, and among equals by the paper's coefficient. */
export function bestHiddenFirst(a: Pick<RankedPairing, 'score' | 'coefficient'>, b: typeof a): number {
  return (b.score ?? 0) - (a.score ?? 0) || b.coefficient - a.coefficient;
}
