import type { IndicatorValues } from '#main/shared/grading/grade';

/** What the paper's indicators need of a region. */
export interface Signature {
  /** The mean of each reflective band, in wavelength order. */
  spectrum: number[];
  /** Mean absolute Haar coefficients A, H, V and D of the first principal component; null without one. */
  haar: number[] | null;
}

/** Equation 1. Null where either vector is zero. */
function cosine(x: number[], y: number[]): number | null {
  let xy = 0;
  let xx = 0;
  let yy = 0;
  for (let i = 0; i < x.length; i++) {
    xy += x[i] * y[i];
    xx += x[i] * x[i];
    yy += y[i] * y[i];
  }
  return xx > 0 && yy > 0 ? Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy))) : null;
}

/** Equation 3. */
function slopes(spectrum: number[]): number[] {
  return spectrum.slice(1).map((value, band) => Math.abs(value - spectrum[band]));
}

/** Equations 5 to 7, with both spectra scaled by their joint minimum and maximum. */
function curveShape(x: number[], y: number[]): number {
  let lowest = Infinity;
  let highest = -Infinity;
  for (let band = 0; band < x.length; band++) {
    lowest = Math.min(lowest, x[band], y[band]);
    highest = Math.max(highest, x[band], y[band]);
  }
  const span = highest - lowest || 1;
  const other = slopes(y);
  return (
    slopes(x).reduce((sum, slope, band) => sum + 1 / (1 + Math.abs(slope - other[band]) / span), 0) /
    other.length
  );
}

/** Equations 8 to 10. The two ratios weigh a half each; one that has a zero denominator is dropped for both. */
function texture(x: number[], y: number[]): number | null {
  const ratios = ([a, h, v, d]: number[]): number[] => [(h + v + d) / a, h / v];
  const other = ratios(y);
  const differences = ratios(x)
    .map((ratio, index) => ratio - other[index])
    .filter(Number.isFinite);
  return differences.length
    ? 1 / (1 + Math.abs(differences.reduce((sum, value) => sum + value) / differences.length))
    : null;
}

/** SAC, SDC, ASC and STF of He et al. (2023). Each is 1 for regions that are alike. */
export function paperIndicators(target: Signature, ground: Signature): IndicatorValues {
  const x = target.spectrum;
  const y = ground.spectrum;
  return [
    x.length >= 2 ? cosine(x, y) : null,
    x.length >= 3 ? cosine(slopes(x), slopes(y)) : null,
    x.length >= 2 ? curveShape(x, y) : null,
    target.haar && ground.haar && texture(target.haar, ground.haar),
  ];
}

/** The same as distances: the two angles, 1 − ASC and 1 − STF. */
export function paperDistances(target: Signature, ground: Signature): IndicatorValues {
  return paperIndicators(target, ground).map((similarity, index) => {
    if (similarity === null) return null;
    return index < 2 ? Math.acos(similarity) : 1 - similarity;
  });
}
