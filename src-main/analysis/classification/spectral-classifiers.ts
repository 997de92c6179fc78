import { pickRows } from '#main/learning/features';
import {
  fitGaussian,
  type Gaussian,
  identityMatrix,
  type LinearMap,
  logDeterminant,
  variances,
  whitening,
  withRidge,
} from '#main/learning/gaussian';
import type { ClassSignatures } from '#main/shared/classification/classification';
import type { Angles, Nearest } from './classifier';
import { rowsOfClass, type Samples } from './samples';

/** As shares of each band's variance over all classes: against rounding, and for a class with too few pixels. */
const SLIGHT_RIDGE = 1e-8;
const STRONG_RIDGE = 1e-2;
/** A class is singular in a band that keeps less than this share of that variance, given the other bands. */
const SINGULAR = 1e-7;

export function classGaussians(samples: Samples): Gaussian[] {
  return Array.from({ length: samples.labels.classCount }, (_, label) =>
    fitGaussian(pickRows(samples.features, rowsOfClass(samples, label))),
  );
}

/** Makes each covariance invertible. `weak` lists the classes that needed real help. */
export function regularise(classes: Gaussian[], overall: Gaussian): { classes: Gaussian[]; weak: number[] } {
  const spreads = variances(overall);
  const size = spreads.length;
  const informative = whitening(overall).matrix;
  const weak = [...classes.keys()].filter((label) => {
    const own = whitening(classes[label]).matrix;
    const isSingular = (band: number): boolean =>
      informative[band * (size + 1)] > 0 &&
      !(own[band * (size + 1)] > 0 && own[band * (size + 1)] ** -2 > SINGULAR * spreads[band]);
    return classes[label].count <= size || [...spreads.keys()].some(isSingular);
  });
  return {
    weak,
    classes: classes.map((own, label) =>
      withRidge(own, (_, band) => (weak.includes(label) ? STRONG_RIDGE : SLIGHT_RIDGE) * spreads[band]),
    ),
  };
}

/** With equal priors. */
export function maximumLikelihood(classes: Gaussian[]): Nearest {
  const whitenings = classes.map(whitening);
  return { kind: 'nearest', whitenings, logDeterminants: whitenings.map(logDeterminant) };
}

/** `scaling` is null for plain Euclidean distance. */
export function minimumDistance(means: Float64Array[], scaling: LinearMap | null): Nearest {
  const matrix = scaling?.matrix ?? identityMatrix(means[0].length);
  return { kind: 'nearest', whitenings: means.map((origin) => ({ origin, matrix })), logDeterminants: null };
}

export function spectralAngles(means: Float64Array[], scaling: LinearMap | null): Angles {
  const size = means[0].length;
  const { matrix } = scaling ?? { matrix: identityMatrix(size) };
  const origin = new Float64Array(size);
  const directions = means.flatMap((mean) => {
    const scaled = Array.from(mean, (value, band) => value * matrix[band * (size + 1)]);
    const length = Math.hypot(...scaled) || 1;
    return scaled.map((value, band) => (value / length) * matrix[band * (size + 1)]);
  });
  return {
    kind: 'angles',
    directions: { origin, matrix: Float64Array.from(directions) },
    scaling: { origin, matrix },
  };
}

/** 2 (1 − e^−B), with B = ⅛ Δμᵀ Σ⁻¹ Δμ + ½ ln(|Σ| / √(|Σa| |Σb|)) and Σ the mean of the two covariances. */
function jeffriesMatusita(a: Gaussian, b: Gaussian): number {
  const size = a.mean.length;
  const mixed = whitening({
    ...a,
    covariance: a.covariance.map((value, at) => (value + b.covariance[at]) / 2),
  });
  const apart = a.mean.reduce(
    (sum, _, row) =>
      sum +
      a.mean.reduce(
        (along, mean, band) => along + mixed.matrix[row * size + band] * (mean - b.mean[band]),
        0,
      ) **
        2,
    0,
  );
  const shapes = logDeterminant(mixed) - (logDeterminant(whitening(a)) + logDeterminant(whitening(b))) / 2;
  return Math.max(0, 2 * (1 - Math.exp(-(apart / 8 + shapes / 2))));
}

export function signaturesOf(samples: Samples, classNames: string[], bands: string[]): ClassSignatures {
  const measured = classGaussians(samples);
  const { classes } = regularise(measured, fitGaussian(samples.features));
  return {
    bands,
    classes: measured.map((own, label) => ({
      name: classNames[label],
      pixels: own.count,
      regions: new Set(rowsOfClass(samples, label).map((row) => samples.regions[row])).size,
      means: [...own.mean],
      deviations: Array.from(variances(own), Math.sqrt),
    })),
    separability: classes.map((a) => classes.map((b) => (a === b ? 0 : jeffriesMatusita(a, b)))),
  };
}
