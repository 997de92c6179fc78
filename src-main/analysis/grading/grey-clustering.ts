import { type IndicatorValues, LETTERS } from '#main/shared/grading/grade';
import { whiten } from '#main/shared/grading/whitening';

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The weights without those of undefined indicators, summing to 1. Equal, if none would be left. */
function usableWeights(values: IndicatorValues, weights: number[]): number[] {
  const kept = values.map((value, index) => (value === null ? 0 : weights[index]));
  const usable = sum(kept) > 0 ? kept : values.map((value) => Number(value !== null));
  return usable.map((weight) => weight / (sum(usable) || 1));
}

/** Equation 16: σ[k] = Σ w[j] f_k(x[j]). */
export function decisionRow(similarities: IndicatorValues, weights: number[], held: boolean): number[] {
  const row = LETTERS.map(() => 0);
  for (const [indicator, weight] of usableWeights(similarities, weights).entries()) {
    for (const [k, share] of whiten(similarities[indicator] ?? 0, held).entries()) row[k] += weight * share;
  }
  return row;
}

/** Equation 18: δ = σ / Σσ. A row of zeros has similarities too low for any triangle, which is class F. */
export function memberships(row: number[]): number[] {
  const total = sum(row);
  return row.map((share, k) => (total > 0 ? share / total : Number(k === row.length - 1)));
}

/** The position of the grey class: the largest share. */
export function greyClass(shares: number[]): number {
  return shares.indexOf(Math.max(...shares));
}

/** Equations 19 and 20: ε = η_k · δ, with η_k[i] = s − |i − k|. For k = 0 it is the score, from 6 to 1. */
export function comprehensiveMeasure(shares: number[], k: number = 0): number {
  return sum(shares.map((share, i) => share * (shares.length - Math.abs(i - k))));
}

/** Equation 22: the weighted sum of the similarities. */
export function camouflageCoefficient(similarities: IndicatorValues, weights: number[]): number {
  return sum(
    usableWeights(similarities, weights).map((weight, index) => weight * (similarities[index] ?? 0)),
  );
}
