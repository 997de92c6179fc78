import {
  type Grade,
  INDICATORS,
  type IndicatorValues,
  letterOf,
  type WeightSet,
} from '#main/shared/grading/grade';
import { seededRandom } from '#main/shared/random';
import { comprehensiveMeasure, decisionRow, memberships } from './grey-clustering';

/** With fewer natural patches than this, their percentile means little. */
export const FEWEST_PATCHES = 20;
const PERCENTILE = 7 / 8;
/** No likeness counts for more than this above that of brightness and heat: two classes. */
const MOST_LEAD = 0.3;
const RESAMPLES = 100;
/** Angles and ratios below this are the rounding of 32-bit values. */
const ROUNDING = 1e-6;

/** The paper's four indicators share one half, and brightness and heat takes the other. */
export function absoluteWeights({ weights }: WeightSet): number[] {
  return [...weights.map((weight) => weight / 2), 0.5];
}

/** The value that seven in eight stay below; null where there are no values. */
export function usualValue(values: IndicatorValues): number | null {
  const sorted = new Float64Array(values.filter((value) => value !== null)).sort();
  if (sorted.length === 0) return null;
  const rank = PERCENTILE * (sorted.length - 1);
  return sorted[Math.floor(rank)] + (rank % 1) * (sorted[Math.ceil(rank)] - sorted[Math.floor(rank)]);
}

/** d₀ of each indicator: how unlike their rings natural patches usually are. */
export function usualDistances(natural: IndicatorValues[]): IndicatorValues {
  return INDICATORS.map((_, indicator) => usualValue(natural.map((distances) => distances[indicator])));
}

/** Clusters the calibrated similarities min(1, d₀ / d). A glaring target is not saved by having the right texture. */
export function absoluteGrade(distances: IndicatorValues, usual: IndicatorValues, weights: WeightSet): Grade {
  const similarities = distances.map((distance, indicator) => {
    const natural = usual[indicator];
    if (distance === null || natural === null) return null;
    return distance <= Math.max(natural, ROUNDING) ? 1 : natural / distance;
  });
  const ceiling = (similarities.at(-1) ?? 1) + MOST_LEAD;
  const counted = similarities.map((similarity) => similarity && Math.min(similarity, ceiling));
  const shares = memberships(decisionRow(counted, absoluteWeights(weights), true));
  const score = Math.max(1, Math.min(6, comprehensiveMeasure(shares)));
  return { grade: letterOf(score), score, similarities, memberships: shares };
}

/** The same grade, with as much of its best classes moved down as makes its score at most `highest`. */
export function heldTo(highest: number, grade: Grade): Grade {
  if (grade.score <= highest) return grade;
  const shares = [...grade.memberships];
  // A share that moves down one class lowers the score by just that much.
  for (let k = 0, excess = grade.score - highest; k < shares.length - 1; k++) {
    const moved = Math.min(shares[k], excess);
    shares[k] -= moved;
    shares[k + 1] += moved;
    excess -= moved;
  }
  return { ...grade, grade: letterOf(highest), score: highest, memberships: shares };
}

/** The 5th and 95th percentiles of the score when the natural patches are drawn again, with replacement. */
export function scoreInterval(
  distances: IndicatorValues,
  natural: IndicatorValues[],
  weights: WeightSet,
  seed: number,
): [number, number] {
  const random = seededRandom(seed, 1);
  const largestFirst = INDICATORS.map((_, indicator) =>
    [...natural.keys()].sort((a, b) => (natural[b][indicator] ?? -1) - (natural[a][indicator] ?? -1)),
  );
  const draws = new Int32Array(natural.length);
  const scores = Float64Array.from({ length: RESAMPLES }, () => {
    draws.fill(0);
    for (let draw = 0; draw < natural.length; draw++) draws[Math.floor(random() * natural.length)]++;
    const usual = largestFirst.map((order, indicator) => {
      let rank = 0;
      let above = draws[order[0]];
      while (above <= (1 - PERCENTILE) * natural.length) above += draws[order[++rank]];
      return natural[order[rank]][indicator];
    });
    return absoluteGrade(distances, usual, weights).score;
  }).sort();
  return [scores[0.05 * RESAMPLES], scores[0.95 * RESAMPLES - 1]];
}
