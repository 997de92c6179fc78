import { type Gaussian, type LinearMap, variances, whitening } from '#main/learning/gaussian';
import { principalComponents } from '#main/learning/principal-components';

/** Up to this many bands are used as they are. A scene with more is a cube, and is reduced. */
export const MOST_FEATURES = 12;
const COMPONENTS_KEPT = 8;
/** Components with less of the first's variance than this hold only rounding. */
const NEGLIGIBLE = 1e-10;

export interface Reduction {
  /** To a few uncorrelated features of unit variance. */
  features: LinearMap;
  /** For a cube, the same for the components that were not kept. */
  remainder: LinearMap | null;
}

function fromRows(origin: Float64Array, rows: number[][]): LinearMap {
  return { origin, matrix: Float64Array.from(rows.flat()) };
}

/** Whitens a few bands, leaving out any that add nothing, or takes a cube's main components. */
export function reduceBands(statistics: Gaussian): Reduction {
  const { mean } = statistics;
  const size = mean.length;
  const rowsOf = ({ matrix }: LinearMap): number[][] =>
    [...mean.keys()].map((row) => [...matrix.subarray(row * size, (row + 1) * size)]);
  if (size <= MOST_FEATURES) {
    return {
      features: fromRows(
        mean,
        rowsOf(whitening(statistics)).filter((row) => row.some(Boolean)),
      ),
      remainder: null,
    };
  }
  // A band in other units, such as thermal, would otherwise be the first component or the last.
  const deviations = [...variances(statistics)].map(Math.sqrt);
  const median = deviations.toSorted((a, b) => a - b)[size >> 1];
  const gains = deviations.map((deviation) =>
    deviation > 0 && (deviation > 30 * median || deviation < median / 30) ? (median || 1) / deviation : 1,
  );
  const covariance = statistics.covariance.map(
    (value, at) => value * gains[at % size] * gains[Math.floor(at / size)],
  );
  const components = principalComponents({ ...statistics, covariance });
  const rows = rowsOf(components)
    .map((row, at) => row.map((weight, band) => (weight * gains[band]) / Math.sqrt(components.variances[at])))
    .filter((_, at) => components.variances[at] > NEGLIGIBLE * components.variances[0]);
  const rest = rows.slice(COMPONENTS_KEPT);
  return {
    features: fromRows(mean, rows.slice(0, COMPONENTS_KEPT)),
    remainder: rest.length ? fromRows(mean, rest) : null,
  };
}
