import { contextKernels } from '#main/kernels/context';
import { dot, secondEigenvalue } from './lanczos';

export const LEVELS = 256;

/** The mean, variance and entropy in bits of the distribution that `counts` gives. */
function describe(counts: Int32Array, total: number): { mean: number; variance: number; entropy: number } {
  let mean = 0;
  let squares = 0;
  let entropy = 0;
  for (let k = 0; k < counts.length; k++) {
    if (counts[k] === 0) continue;
    const share = counts[k] / total;
    mean += k * share;
    squares += k * k * share;
    entropy -= share * Math.log2(share);
  }
  return { mean, variance: Math.max(0, squares - mean * mean), entropy };
}

/** The root of the second eigenvalue of the Pearson correlations of the rows, without empty rows and columns. */
function maximalCorrelation(matrix: Int32Array, rows: Int32Array, rowSquares: Float64Array): number {
  const used = rows.filter((count) => count > 0).length;
  if (used <= 2) return 0;
  // The correlations are Z Zᵀ, where row i of Z is (matrix[i] − means[i]) · scales[i].
  const means = new Float64Array(rows).map((count) => count / used);
  const scales = rowSquares.map((squares, i) => {
    const spread = squares - used * means[i] ** 2;
    return spread > 0 ? 1 / Math.sqrt(spread) : 0;
  });
  const scaled = new Float64Array(LEVELS);
  const inner = new Float64Array(LEVELS);
  const times = (vector: Float64Array): Float64Array => {
    for (let i = 0; i < LEVELS; i++) scaled[i] = vector[i] * scales[i];
    contextKernels.multiply(matrix, scaled, inner);
    const shift = dot(means, scaled);
    for (let i = 0; i < LEVELS; i++) inner[i] = rows[i] > 0 ? inner[i] - shift : 0;
    // Each row of Z sums to 0, so `inner` does too, and the means drop out.
    const product = new Float64Array(LEVELS);
    contextKernels.multiply(matrix, inner, product);
    for (let i = 0; i < LEVELS; i++) product[i] *= scales[i];
    return product;
  };
  return Math.sqrt(
    secondEigenvalue(
      times,
      scales.map((scale, i) => (scale > 0 ? Math.cos(i / 41) + Math.cos(i / 17) : 0)),
    ),
  );
}

/** Haralick's fourteen features (1973) of a co-occurrence matrix, as Mahotas defines them. Null without any pair. */
export function haralickFeatures(matrix: Int32Array): number[] | null {
  const [rows, byDifference, bySum] = [LEVELS, LEVELS, 2 * LEVELS].map((length) => new Int32Array(length));
  const rowSquares = new Float64Array(LEVELS);
  const information = contextKernels.sumPairs(matrix, rows, rowSquares, bySum, byDifference);
  const total = rows.reduce((all, count) => all + count);
  if (total === 0) return null;
  const [level, sum, difference] = [rows, bySum, byDifference].map((counts) => describe(counts, total));
  const levels = rows.findLastIndex((count) => count > 0) + 1;
  const contrast = difference.variance + difference.mean ** 2;
  const entropy = Math.log2(total) - information / total;
  const mutualInformation = Math.max(0, 2 * level.entropy - entropy);
  return [
    rowSquares.reduce((all, squares) => all + squares) / total ** 2,
    contrast,
    level.variance > 0 ? 1 - contrast / (2 * level.variance) : 1,
    level.variance,
    byDifference.reduce((all, count, k) => all + count / (1 + k * k), 0) / total,
    sum.mean,
    sum.variance,
    sum.entropy,
    entropy,
    byDifference.reduce((all, count) => all + (count / total) ** 2, 0) / levels - 1 / levels ** 2,
    difference.entropy,
    level.entropy > 0 ? -mutualInformation / level.entropy : 0,
    Math.sqrt(1 - Math.exp(-2 * mutualInformation)),
    maximalCorrelation(matrix, rows, rowSquares),
  ];
}
