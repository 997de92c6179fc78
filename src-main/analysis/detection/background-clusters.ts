import { pixelKernels } from '#main/kernels/pixels';
import { scoreKernels } from '#main/kernels/scores';
import {
  fitGaussian,
  type LinearMap,
  logDeterminant,
  project,
  squaredNorms,
  variances,
  whitening,
  withRidge,
} from '#main/learning/gaussian';
import { principalComponents } from '#main/learning/principal-components';
import { gather } from '#main/raster/mask';
import type { Plane } from '#main/shared/raster';

const CLUSTERS = 6;
const ROUNDS = 5;
/** A cluster with less of the scene than this could be the targets themselves, so it is no background. */
const SMALLEST_SHARE = 0.05;
const RIDGE = 1e-3;

/** A kind of ground. −2 ln(its share × its density) is the squared Mahalanobis distance plus `cost`. */
export interface Cluster extends LinearMap {
  cost: number;
}

/** The pixels whose label is `wanted`. */
function select(planes: Plane[], labels: Plane, wanted: number): Plane[] {
  const indices = new Int32Array(labels.length);
  let count = 0;
  for (let pixel = 0; pixel < labels.length; pixel++) if (labels[pixel] === wanted) indices[count++] = pixel;
  return planes.map((plane) => gather(plane, indices.subarray(0, count)));
}

/** Halves the most scattered group across its main axis, again and again. It needs no seed. */
function splitIntoGroups(pixels: Plane[]): Plane[][] {
  const measured = (planes: Plane[]): { planes: Plane[]; scatter: number } => ({
    planes,
    scatter: planes[0].length * variances(fitGaussian(planes)).reduce((sum, variance) => sum + variance),
  });
  const groups = [measured(pixels)];
  while (groups.length < CLUSTERS) {
    const { planes } = groups.sort((a, b) => a.scatter - b.scatter).pop() ?? groups[0];
    const [side] = project(planes, principalComponents(fitGaussian(planes), 1));
    for (let at = 0; at < side.length; at++) side[at] = Number(side[at] > 0);
    groups.push(measured(select(planes, side, 1)), measured(select(planes, side, 0)));
  }
  return groups.map(({ planes }) => planes);
}

function clusterOf(planes: Plane[]): Cluster {
  const projection = whitening(withRidge(fitGaussian(planes), () => RIDGE));
  return { ...projection, cost: logDeterminant(projection) - 2 * Math.log(planes[0].length) };
}

/** A Gaussian mixture of a scene's kinds of ground, from whitened pixels. The first costs nothing. */
export function fitClusters(sample: Plane[]): Cluster[] {
  const pixels = select(
    sample,
    sample[0].map((value) => 0 * value),
    0,
  );
  const count = pixels[0].length;
  const fit = (groups: Plane[][]): Cluster[] => {
    const large = groups.filter(([plane]) => plane.length > SMALLEST_SHARE * count);
    return (large.length ? large : [pixels]).map(clusterOf);
  };
  let clusters = fit(splitIntoGroups(pixels));
  for (let round = 0; round < ROUNDS; round++) {
    const [labels, best] = [0, 1].map(() => new Float32Array(count).fill(Number.NaN));
    for (const [label, cluster] of clusters.entries()) {
      const likelihood = squaredNorms(pixels, cluster);
      for (let at = 0; at < count; at++) likelihood[at] = -likelihood[at] - cluster.cost;
      pixelKernels.keepLargest(likelihood, label, labels, best);
    }
    clusters = fit(clusters.map((_, label) => select(pixels, labels, label)));
  }
  clusters.sort((a, b) => a.cost - b.cost);
  return clusters.map((cluster) => ({ ...cluster, cost: cluster.cost - clusters[0].cost }));
}

/** −2 ln likelihood under the likeliest cluster: how rare each pixel's spectrum is in this scene. */
export function rarity(
  planes: Plane[],
  clusters: Cluster[],
  least: Plane = new Float32Array(planes[0].length),
  distances: Plane = new Float32Array(least.length),
): Plane {
  squaredNorms(planes, clusters[0], least);
  for (const cluster of clusters.slice(1))
    scoreKernels.keepExtreme(squaredNorms(planes, cluster, distances), cluster.cost, -1, least);
  return least;
}
