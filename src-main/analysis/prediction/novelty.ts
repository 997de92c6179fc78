import { allRows, type Features } from '#main/learning/features';
import { fitNormalisation, type Normalisation, normalise } from '#main/learning/normalisation';
import { thinned } from './windows';

const PROBES = 300;
const FAMILIAR_SHARE = 0.99;

/** The context states that a model has seen. */
export interface Experience {
  normalisation: Normalisation;
  /** As z-scores. */
  seen: Features;
  /** How far a training sample lies from the nearest of another site, at the 99th percentile. */
  reach: number;
}

function distancesTo(seen: Features, point: number[]): Float64Array {
  const squares = new Float64Array(seen[0].length);
  for (const [feature, plane] of seen.entries()) {
    const value = point[feature];
    for (let i = 0; i < plane.length; i++) squares[i] += (plane[i] - value) ** 2;
  }
  return squares.map(Math.sqrt);
}

export function gatherExperience(
  context: Features,
  units: ArrayLike<number> = allRows(context[0].length),
): Experience {
  const normalisation = fitNormalisation(context);
  const seen = normalise(context, normalisation);
  const gaps = thinned([...seen[0].keys()], PROBES)
    .map((probe) =>
      Math.min(
        ...distancesTo(
          seen,
          seen.map((plane) => plane[probe]),
        ).filter((_, row) => units[row] !== units[probe]),
      ),
    )
    .sort((a, b) => a - b);
  // Repeated captures lie at no distance, and one standard deviation is never unfamiliar.
  return { normalisation, seen, reach: Math.max(1, gaps[Math.floor(FAMILIAR_SHARE * (gaps.length - 1))]) };
}

/** Each sample's distance to the nearest seen, where 1 is the model's reach. */
export function noveltyOf({ normalisation, seen, reach }: Experience, context: Features): number[] {
  const z = normalise(context, normalisation);
  return Array.from(
    z[0],
    (_, row) =>
      Math.min(
        ...distancesTo(
          seen,
          z.map((plane) => plane[row]),
        ),
      ) / reach,
  );
}
