/** How much was searched. Ground that two scenes show is counted twice, since each look can raise a false alarm. */
export interface SearchedArea {
  megapixels: number;
  /** Null unless every scene has a scale. */
  hectares: number | null;
}

/** How the peaks of a flight's plain ground score: `peaks` of them reach `from`, and they thin out by e every `decay`. */
export interface GroundModel extends SearchedArea {
  from: number;
  peaks: number;
  decay: number;
  /** A score up to this one looks like plain ground. On an empty field no candidate is above it. */
  plainLevel: number;
}

/** How many peaks of plain ground reach a score, in all that was searched. */
export function expectedFalseAlarms(
  { from, peaks, decay }: Pick<GroundModel, 'from' | 'peaks' | 'decay'>,
  score: number,
): number {
  return peaks * Math.exp(Math.min(1, (from - score) / decay));
}

/** Null where a scene has no scale. */
export function falseAlarmsPerHectare(model: GroundModel, score: number): number | null {
  return model.hectares ? expectedFalseAlarms(model, score) / model.hectares : null;
}

export function falseAlarmsPerMegapixel(model: GroundModel, score: number): number {
  return expectedFalseAlarms(model, score) / model.megapixels;
}

export function standsOutFromGround({ plainLevel }: GroundModel, score: number): boolean {
  return score > plainLevel;
}
