import type { Cue } from './octave';

/** One way of being a target. Its evidence is e^(bias + Σ weight · cue). */
export interface Term {
  weights: Partial<Record<Cue, number>>;
  bias: number;
  /** What it loses for each octave by which it looks at larger things than are sought, or at smaller ones. */
  larger: number;
  smaller: number;
  isFinestOnly?: true;
}

/** How the default detector weighs its cues on one kind of imagery. docs/detection.md says how they were fitted. */
export interface Recipe {
  terms: Term[];
  /** However small the size sought. */
  fewestOctaves: number;
  /** Whether a pixel is first averaged with its neighbours. A cube's targets may be single pixels. */
  smooths: boolean;
  /** The σ by which evidence is pooled, in each octave's pixels. */
  spread: number;
  /** A peak is the highest within this many pixels. */
  spacing: number;
  /** Two peaks are one object if the scores between them stay above this share of the stronger one's height. */
  joinedAbove: number;
}

export const RECIPES = {
  /** Thermal, or any other band alone. People stand close together. */
  oneBand: {
    terms: [
      {
        weights: { distance: 0.4, isolation5: 0.8, clutter: -1.2, grain: 0.9, edge: -2.4 },
        bias: 0,
        larger: 0.1,
        smaller: -0.5,
      },
    ],
    fewestOctaves: 3,
    smooths: true,
    spread: 0.7,
    spacing: 3,
    joinedAbove: 0.85,
  },
  /** A colour or multispectral camera. */
  fewBands: {
    terms: [
      {
        weights: {
          rarity: 1.05,
          isolation3: -1.4,
          isolation5: 3,
          isolation8: -1.3,
          clutter: -1,
          local: 1.4,
          localAround: -1.4,
          edge: -2.4,
        },
        bias: 0,
        larger: 1.25,
        smaller: 0.5,
      },
    ],
    fewestOctaves: 3,
    smooths: true,
    spread: 1.2,
    spacing: 3,
    joinedAbove: 0.5,
  },
  /** The later terms find what is too large for the first. */
  cube: {
    terms: [
      { weights: { prominence: 1, lastProminence: 0.1, clutter: -0.35 }, bias: 0, larger: 2.5, smaller: 0 },
      {
        weights: { wideProminence: 1, clutter: -0.35 },
        bias: -1.5,
        larger: 0,
        smaller: 0,
        isFinestOnly: true,
      },
      { weights: { local: 1, localAround: -0.5 }, bias: -2, larger: 1.5, smaller: 0 },
    ],
    fewestOctaves: 2,
    smooths: false,
    spread: 0.6,
    spacing: 2,
    joinedAbove: 0.7,
  },
} satisfies Record<string, Recipe>;

export type ImageryKind = keyof typeof RECIPES;
