/** How much was searched. Ground that two scenes show is counted twice, since each look can raise a false alarm. */
export interface SearchedArea {
  megapixels: number;
  /** Null unless every scene has a scale. */
  hectares: number | null;
}

const TINY = 1e-12;

/** Ways to stretch a detector's scores so that plain ground's peaks thin out evenly along them, and to undo that. */
export const SCORE_AXES = {
  linear: { along: (score: number): number => score, back: (place: number): number => place },
  logarithm: { along: (score: number): number => Math.log(Math.max(TINY, score)), back: Math.exp },
  /** For a score that cannot pass 1. */
  closeness: {
    along: (score: number): number => -Math.log(Math.max(TINY, 1 - score)),
    back: (place: number): number => 1 - Math.exp(-place),
  },
};

/** How the peaks of plain ground score: `peaks` of them reach `from`, and along the axis they thin out by e every `decay`. */
export interface GroundTail {
  axis: keyof typeof SCORE_AXES;
  from: number;
  peaks: number;
  decay: number;
}

export interface GroundModel extends GroundTail, SearchedArea {
  /** A score up to this one looks like plain ground. On an empty field no candidate is above it. */
  plainLevel: number;
}

/** The share of all peaks that reach a tail's `from`. */
export const TAIL_SHARE: number = 1 / 12;

/** How many peaks of plain ground reach a score, in all that was searched. */
export function expectedFalseAlarms({ axis, from, peaks, decay }: GroundTail, score: number): number {
  const { along } = SCORE_AXES[axis];
  return peaks * Math.min(1 / TAIL_SHARE, Math.exp((along(from) - along(score)) / decay));
}

/** Null where a scene has no scale. */
export function falseAlarmsPerHectare(model: GroundModel, score: number): number | null {
  return model.hectares ? expectedFalseAlarms(model, score) / model.hectares : null;
}

export function falseAlarmsPerMegapixel(model: GroundModel, score: number): number {
  return expectedFalseAlarms(model, score) / model.megapixels;
}
