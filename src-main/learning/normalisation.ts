import { type Features, meanOf } from './features';

/** z = (x − mean) / deviation, for each feature. A constant feature has deviation 0, and its z is always 0. */
export interface Normalisation {
  means: number[];
  deviations: number[];
}

/** Fit on training samples only, then apply to all. */
export function fitNormalisation(training: Features): Normalisation {
  const means = training.map(meanOf);
  const deviations = training.map((plane, feature) => {
    let squares = 0;
    for (let i = 0; i < plane.length; i++) squares += (plane[i] - means[feature]) ** 2;
    return Math.sqrt(squares / plane.length);
  });
  return { means, deviations };
}

export function normalise(features: Features, { means, deviations }: Normalisation): Features {
  return features.map((plane, feature) => {
    const mean = means[feature];
    const scale = deviations[feature] > 0 ? 1 / deviations[feature] : 0;
    const z = new Float32Array(plane.length);
    for (let i = 0; i < z.length; i++) z[i] = (plane[i] - mean) * scale;
    return z;
  });
}
