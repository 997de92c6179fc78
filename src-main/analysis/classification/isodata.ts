import { allRows, type Features, pickRows } from '#main/learning/features';
import {
  fitGaussian,
  type Gaussian,
  type LinearMap,
  project,
  squaredNorms,
  variances,
} from '#main/learning/gaussian';
import { principalComponents } from '#main/learning/principal-components';
import type { Angles, Nearest } from './classifier';
import { labelPixels } from './decisions';
import { minimumDistance, spectralAngles } from './spectral-classifiers';

/** The paper's settings. Lengths are between unit vectors, so they are nearly angles in radians. */
const ITERATIONS = 10;
const MERGE_BELOW = 0.01;
const SPLIT_ABOVE = 0.2;
const FEWEST_PIXELS = 10;

const spreadOf = (cluster: Gaussian): number =>
  Math.sqrt(variances(cluster).reduce((sum, variance) => sum + variance));
const distance = (a: Float64Array, b: Float64Array): number =>
  Math.hypot(...a.map((value, band) => value - b[band]));

/** Two centres, one standard deviation either way along a cluster's main axis. */
function split(cluster: Gaussian): Float64Array[] {
  const {
    matrix,
    variances: [variance],
  } = principalComponents(cluster, 1);
  return [-1, 1].map((sign) =>
    cluster.mean.map((mean, band) => mean + sign * Math.sqrt(variance) * matrix[band]),
  );
}

/**
 * ISODATA (Ball and Hall 1965) by angle: k-means in which small clusters are dropped, close ones merged and wide ones
 * split. It ends with `wanted` clusters unless the pixels hold fewer. One band has no angles, so it goes by distance.
 */
export function isodata(
  sample: Features,
  wanted: number,
  scaling: LinearMap,
): { classifier: Angles | Nearest; count: number } {
  const byAngle = sample.length > 1;
  const scaled = project(sample, scaling);
  const lengths = squaredNorms(sample, scaling).map(Math.sqrt);
  const points = pickRows(
    scaled.map((plane) => (byAngle ? plane.map((value, at) => value / lengths[at]) : plane)),
    allRows(lengths.length).filter((at) => lengths[at] > 0 || (!byAngle && lengths[at] === 0)),
  );
  const rows = allRows(points[0].length);
  const gather = (centres: Float64Array[]): Gaussian[] => {
    const { classes } = labelPixels(
      byAngle ? spectralAngles(centres, null) : minimumDistance(centres, null),
      points,
      false,
    );
    const all = centres.map((_, label) =>
      fitGaussian(
        pickRows(
          points,
          rows.filter((row) => classes[row] === label),
        ),
      ),
    );
    const large = all.filter(({ count }) => count >= FEWEST_PIXELS);
    return large.length ? large : [fitGaussian(points)];
  };
  const widest = (clusters: Gaussian[]): Gaussian =>
    clusters.reduce((most, other) =>
      other.count * spreadOf(other) ** 2 > most.count * spreadOf(most) ** 2 ? other : most,
    );
  const withSplit = (clusters: Gaussian[], wide: Gaussian): Float64Array[] =>
    clusters.flatMap((cluster) => (cluster === wide ? split(cluster) : [cluster.mean]));

  let clusters = [fitGaussian(points)];
  for (let count = 1; count < wanted; count++) clusters = gather(withSplit(clusters, widest(clusters)));
  for (let iteration = 1; iteration <= ITERATIONS; iteration++) {
    const apart = clusters.filter((cluster, at) =>
      clusters.slice(0, at).every((other) => distance(cluster.mean, other.mean) >= MERGE_BELOW),
    );
    const wide = widest(apart);
    const mayChange = iteration < ITERATIONS - 1;
    // At the wanted number, a cluster that is too wide takes the place of the smallest.
    const smallest =
      apart.length === wanted && mayChange && spreadOf(wide) > SPLIT_ABOVE
        ? apart.toSorted((a, b) => a.count - b.count).find((other) => other !== wide)
        : undefined;
    const kept = apart.filter((cluster) => cluster !== smallest);
    clusters = gather(
      kept.length < wanted && mayChange ? withSplit(kept, wide) : kept.map(({ mean }) => mean),
    );
  }

  const size = sample.length;
  const means = clusters
    .sort((a, b) => b.count - a.count)
    .map(({ mean }) => mean.map((value, band) => value / (scaling.matrix[band * (size + 1)] || 1)));
  return {
    classifier: byAngle ? spectralAngles(means, scaling) : minimumDistance(means, scaling),
    count: means.length,
  };
}
