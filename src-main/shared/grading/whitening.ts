/** Where each class's triangle peaks, A to F. */
export const PEAKS: number[] = [0.9, 0.75, 0.6, 0.45, 0.3, 0.15];
const HALF_WIDTH = 0.15;

/**
 * How much a similarity belongs to each class (He et al. 2023, equation 15, in the form that gives the paper's
 * printed results). In the paper's form A falls again above 0.9; `held` keeps A at 1 there, and F at 1 below 0.15.
 */
export function whiten(similarity: number, held: boolean): number[] {
  const x = held ? Math.max(PEAKS[5], Math.min(PEAKS[0], similarity)) : similarity;
  return PEAKS.map((peak) => Math.max(0, 1 - Math.abs(x - peak) / HALF_WIDTH));
}
