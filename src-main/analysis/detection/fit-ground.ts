import type { GroundModel, SearchedArea } from '#main/shared/detection/ground-model';
import { expectedFalseAlarms } from '#main/shared/detection/ground-model';

/** What one scene tells of its flight's ground. */
export interface GroundSample extends SearchedArea {
  /** The scores of its strongest peaks. */
  scores: number[];
}

/** Of what stands out, at most this share is expected to be plain ground. */
const FALSE_SHARE = 0.2;

/** Fits an exponential tail to the weaker peaks, which targets are too few to move. */
export function fitGround(samples: GroundSample[]): GroundModel {
  const scores = samples.flatMap((sample) => sample.scores).sort((a, b) => b - a);
  const from = scores[scores.length >> 1] ?? 0;
  const decay = ((scores[scores.length >> 3] ?? 0) - from) / Math.log(4) || 1;
  const tail = { from, peaks: scores.length / 2, decay };
  // Benjamini and Hochberg 1995.
  const standing =
    scores.findLastIndex((score, at) => expectedFalseAlarms(tail, score) <= FALSE_SHARE * (at + 1)) + 1;
  const total = (areas: number[]): number => areas.reduce((sum, area) => sum + area, 0);
  const hectares = samples.flatMap((sample) => sample.hectares ?? []);
  return {
    ...tail,
    plainLevel: scores[standing] ?? from,
    megapixels: total(samples.map(({ megapixels }) => megapixels)),
    hectares: hectares.length === samples.length ? total(hectares) : null,
  };
}
