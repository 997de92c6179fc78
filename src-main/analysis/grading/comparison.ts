import {
  bestHiddenFirst,
  type Comparison,
  type Pairing,
  type RankedPairing,
  type Ranking,
} from '#main/shared/grading/comparison';
import {
  BUILT_IN_WEIGHTS,
  type IndicatorValues,
  LETTERS,
  letterOf,
  type WeightSet,
} from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import {
  camouflageCoefficient,
  comprehensiveMeasure,
  decisionRow,
  greyClass,
  memberships,
} from './grey-clustering';

/** Best first: by grey class, and within one by η₁·δ, since η_k measures nearness to class k and not quality. */
export function compareRows(a: number[], b: number[]): number {
  const first = memberships(a);
  const second = memberships(b);
  return greyClass(first) - greyClass(second) || comprehensiveMeasure(second) - comprehensiveMeasure(first);
}

function rank(pairings: Pairing[], weights: number[]): RankedPairing[] {
  const best = weights.map((_, indicator) =>
    Math.max(...pairings.map(({ indicators }) => indicators[indicator] ?? 0)),
  );
  const rows = pairings.map((pairing): Omit<RankedPairing, 'paperRank'> => {
    const normalised = pairing.indicators.map((value, indicator) =>
      value === null || best[indicator] <= 0 ? null : value / best[indicator],
    );
    const decision = decisionRow(normalised, weights, false);
    const shares = memberships(decision);
    const k = greyClass(shares);
    const coefficient = camouflageCoefficient(pairing.indicators, weights);
    return {
      ...pairing,
      grade: pairing.score === null ? null : letterOf(pairing.score),
      normalised,
      decision,
      greyClass: LETTERS[k],
      measure: comprehensiveMeasure(shares, k),
      coefficient,
    };
  });
  return rows
    .sort((a, b) => compareRows(a.decision, b.decision) || b.coefficient - a.coefficient)
    .map((row, at) => ({ ...row, paperRank: at + 1 }))
    .sort(bestHiddenFirst);
}

/** The paper's relative comparison, section 3.2. */
export function comparePairings(pairings: Pairing[], { name, weights }: WeightSet): Comparison {
  const by = (side: 'target' | 'background'): Ranking[] =>
    [...new Set(pairings.map((pairing) => pairing[side]))].map((subject) => ({
      subject,
      rows: rank(
        pairings.filter((pairing) => pairing[side] === subject),
        weights,
      ),
    }));
  return { relative: true, weights: name, byTarget: by('target'), byBackground: by('background') };
}

/** Every way to share `total` tenths among `count` indicators. */
function tenths(count: number, total: number = 10): number[][] {
  if (count === 1) return [[total]];
  return Array.from({ length: total + 1 }, (_, first) =>
    tenths(count - 1, total - first).map((rest) => [first, ...rest]),
  ).flat();
}

/**
 * The simulated Delphi step: the weights, in steps of 0.1, whose equation 22 best reproduces the user's order of
 * pairings. `agreement` is the share of pairs that it puts the same way round. Of equals, the nearest to the paper's wins.
 */
export function searchWeights(bestFirst: IndicatorValues[]): { weights: number[]; agreement: number } {
  if (bestFirst.length < 2)
    throw new InputError('The search for weights needs at least two pairings in order.');
  const candidates = tenths(BUILT_IN_WEIGHTS.weights.length).map((shares) => {
    const weights = shares.map((share) => share / 10);
    const coefficients = bestFirst.map((indicators) => camouflageCoefficient(indicators, weights));
    const agreeing = coefficients.flatMap((better, index) =>
      coefficients.slice(index + 1).map((worse) => better > worse),
    );
    const departure = Math.hypot(...weights.map((weight, index) => weight - BUILT_IN_WEIGHTS.weights[index]));
    return { weights, agreement: agreeing.filter(Boolean).length / agreeing.length, departure };
  });
  const [{ weights, agreement }] = candidates.sort(
    (a, b) => b.agreement - a.agreement || a.departure - b.departure,
  );
  return { weights, agreement };
}
