import { meanOf } from '#main/learning/features';
import { type AccuracyTable, type ModelScore, orderOf } from '#main/shared/prediction/prediction';
import type { Random } from '#main/shared/random';

/** The paper's tables stop at five, as a sixth column would be all ones. */
const MAX_SIDE = 5;
const RESAMPLES = 1000;

/** For each r, how far down the actual order one must go to find all of the first r + 1 predicted bands. */
function reachOf(predicted: number[], actual: number[], side: number): number[] {
  const actualOrder = orderOf(actual);
  const places = orderOf(predicted)
    .slice(0, side)
    .map((band) => actualOrder.indexOf(band));
  return places.map((_, row) => Math.max(...places.slice(0, row + 1)));
}

/** The static order as scores: less each band's mean place in the actual orders. */
export function staticScores(actual: number[][]): number[] {
  const orders = actual.map(orderOf);
  return actual[0].map((_, band) => -meanOf(orders.map((order) => order.indexOf(band) + 1)));
}

/** Each band's TVI as a share of the best band's. */
export function sharesOfBest(tvi: number[]): number[] {
  const best = Math.max(...tvi);
  return tvi.map((value) => (best > 0 ? value / best : 1));
}

/**
 * Table 5 with 95 % intervals. Samples of one unit, such as a site, are alike, so the bootstrap draws whole units.
 * One unit alone says nothing of the next.
 */
export function judge(
  predicted: number[][],
  actual: number[][],
  units: number[],
  random: Random,
): Pick<ModelScore, 'accuracy' | 'low' | 'high' | 'delivered'> {
  const side = Math.min(MAX_SIDE, actual[0].length - 1);
  // Each unit's hits in each cell, and then its number of samples.
  const tallies = new Map(units.map((unit) => [unit, new Int32Array(side * side + 1)]));
  for (const [sample, unit] of units.entries()) {
    const tally = tallies.get(unit) as Int32Array;
    for (const [row, reach] of reachOf(predicted[sample], actual[sample], side).entries()) {
      for (let column = reach; column < side; column++) tally[row * side + column]++;
    }
    tally[side * side]++;
  }
  const sharesOf = (drawn: Int32Array[]): Float64Array => {
    const sums = new Float64Array(side * side + 1);
    for (const tally of drawn) for (let cell = 0; cell < sums.length; cell++) sums[cell] += tally[cell];
    return sums.map((hits) => hits / sums[side * side]);
  };
  const all = [...tallies.values()];
  const shares = sharesOf(all);
  const resampled = Array.from({ length: RESAMPLES }, () =>
    sharesOf(all.map(() => all[Math.floor(random() * all.length)])),
  );
  const spreads = Array.from(shares, (_, cell) =>
    new Float64Array(resampled.map((drawn) => drawn[cell])).sort(),
  );
  const table = (value: (cell: number) => number): AccuracyTable =>
    Array.from({ length: side }, (_, row) =>
      Array.from({ length: side }, (_, column) => (column < row ? null : value(row * side + column))),
    );
  return {
    accuracy: table((cell) => shares[cell]),
    low: table((cell) => (all.length > 1 ? spreads[cell][0.025 * RESAMPLES] : 0)),
    high: table((cell) => (all.length > 1 ? spreads[cell][0.975 * RESAMPLES - 1] : 1)),
    delivered: meanOf(actual.map((tvi, sample) => sharesOfBest(tvi)[orderOf(predicted[sample])[0]])),
  };
}

/** Tables 6 and 7: accuracy / reference − 1. */
export function relativeGain(accuracy: AccuracyTable, reference: AccuracyTable): AccuracyTable {
  return accuracy.map((cells, row) =>
    cells.map((share, column) => {
      const base = reference[row][column];
      return share === null || !base ? null : share / base - 1;
    }),
  );
}
