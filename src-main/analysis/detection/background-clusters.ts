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

function select(planes: Plane[], test: (pixel: number) => boolean): Plane[] {
  const indices: number[] = [];
  for (let pixel = 0; pixel < planes[0].length; pixel++) if (test(pixel)) indices.push(pixel);
  const kept = new Int32Array(indices);
  return planes.map((plane) => gather(plane, kept));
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
    groups.push(
      measured(select(planes, (at) => side[at] > 0)),
      measured(select(planes, (at) => side[at] <= 0)),
    );
  }
  return groups.map(({ planes }) => planes);
}

function clusterOf(planes: Plane[]): Cluster {
  const projection = whitening(withRidge(fitGaussian(planes), () => RIDGE));
  return { ...projection, cost: logDeterminant(projection) - 2 * Math.log(planes[0].length) };
}

/** A Gaussian mixture of a scene's kinds of ground, from whitened pixels. Each pixel joins its likeliest. */
export function fitClusters(sample: Plane[]): Cluster[] {
  const pixels = select(sample, (at) => !Number.isNaN(sample[0][at]));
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
    clusters = fit(clusters.map((_, label) => select(pixels, (at) => labels[at] === label)));
  }
  const cheapest = Math.min(...clusters.map(({ cost }) => cost));
  return clusters.map((cluster) => ({ ...cluster, cost: cluster.cost - cheapest }));
}

/** ln(1 + −2 ln likelihood) under the likeliest cluster: how rare each pixel's spectrum is in this scene. */
export function rarity(planes: Plane[], clusters: Cluster[]): Plane {
  const least = new Float32Array(planes[0].length).fill(Infinity);
  const distances = new Float32Array(least.length);
  for (const cluster of clusters)
    scoreKernels.keepExtreme(squaredNorms(planes, cluster, distances), cluster.cost, -1, least);
  // An invalid pixel is never less, so it would keep its infinity.
  for (let at = least.indexOf(Infinity); at >= 0; at = least.indexOf(Infinity, at + 1))
    least[at] = Number.NaN;
  scoreKernels.logarithm(least, 1);
  return least;
}
