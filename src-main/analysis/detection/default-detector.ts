import { localRxKernels } from '#main/kernels/local-rx';
import { scoreKernels } from '#main/kernels/scores';
import { type LinearMap, project, squaredNorms, variances } from '#main/learning/gaussian';
import { smooth, smoothingReach } from '#main/raster/smoothing';
import { type Band, isThermal } from '#main/shared/band';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';
import { fitSample, type SampledWindow, thinSample } from '../scene-sample';
import { type Cluster, fitClusters, rarity } from './background-clusters';
import { MOST_FEATURES, type Reduction, reduceBands } from './reduction';

/** The lengths below suit a target of this size, px, and scale with the size sought. */
export const DESIGN_SIZE = 25;
/** Added before the logarithm, as a share of the band's mean, so that the noise of deep shade is not magnified. */
const LOG_OFFSET = 0.04;
const SAMPLE_PIXELS = 8192;
/** Pixels rarer than this share of the scene count for little in their neighbours' backgrounds. */
const COMMON_SHARE = 0.96;
const COMMON_WEIGHT = 32;
const RING_SHARE = 0.6;
/** Makes up for how much the wider smoothing lowers a peak. */
const COARSE_BONUS = 0.26;
/** Smoothing averages fewer pixels beside an edge or no-data, so scores there scatter more. */
const EDGE_PENALTY = 0.4;

export interface DefaultModel {
  /** The size sought, as a multiple of DESIGN_SIZE. */
  scale: number;
  /** For each band; null where it is used without a logarithm. */
  logOffsets: (number | null)[];
  /** For a cube, taken before smoothing. */
  reduction: Reduction | null;
  whitening: LinearMap;
  clusters: Cluster[];
  rareAbove: number;
}

interface Lengths {
  sigma: number;
  /** The ring of local RX: its cells' side in px, and its radii in cells. */
  cell: number;
  inner: number;
  outer: number;
  raritySigma: number;
  /** For a small target and for a large one: smoothing, and the radii of the ring that it must stand out from. */
  isolations: { sigma: number; inner: number; outer: number; bonus: number }[];
}

function lengthsOf(scale: number): Lengths {
  const atLeast = (least: number, length: number): number => Math.max(least, Math.round(length * scale));
  return {
    sigma: 1.2 * scale,
    cell: atLeast(3, 8),
    inner: 1,
    outer: 5,
    raritySigma: 2 * scale,
    isolations: [
      { sigma: Math.max(0.5, scale), inner: atLeast(3, 8), outer: atLeast(8, 20), bonus: 0 },
      { sigma: Math.max(1, 3.5 * scale), inner: atLeast(6, 20), outer: atLeast(14, 40), bonus: COARSE_BONUS },
    ],
  };
}

const RARE_MARGIN = 2;

/** How far a score looks, px, and the grid that blocks must start on. */
export function defaultReach({ scale }: DefaultModel): { reach: number; grid: number } {
  const { sigma, cell, outer, raritySigma, isolations } = lengthsOf(scale);
  return {
    reach:
      smoothingReach(sigma) +
      smoothingReach(raritySigma) +
      RARE_MARGIN +
      (outer + 1) * cell +
      isolations[1].outer,
    grid: cell,
  };
}

/** Logarithms turn shade and slope into an offset. A cube's minor components become one feature: their size. */
function smoothFeatures(
  { scale, logOffsets, reduction }: Pick<DefaultModel, 'scale' | 'logOffsets' | 'reduction'>,
  planes: Plane[],
  size: Size,
): Plane[] {
  for (const [band, offset] of logOffsets.entries())
    if (offset !== null) scoreKernels.logarithm(planes[band], offset);
  const features = reduction ? project(planes, reduction.features) : planes;
  if (reduction?.remainder) {
    features.push(squaredNorms(planes, reduction.remainder));
    scoreKernels.logarithm(features[features.length - 1], 1);
  }
  return features.map((plane) => smooth(plane, size, lengthsOf(scale).sigma));
}

/** Learns a scene's kinds of ground from a sample of it, whose planes it uses up. */
export function fitDefault(sample: SampledWindow[], bands: Band[], size: number): DefaultModel {
  const statistics = fitSample(sample);
  const isCube = bands.length > MOST_FEATURES;
  const deviations = variances(statistics).map(Math.sqrt);
  const isIntensity = (band: Band, at: number): boolean =>
    !isCube && band.role !== 'derived' && !isThermal(band) && statistics.mean[at] > deviations[at] / 2;
  const preparation = {
    scale: size / DESIGN_SIZE,
    logOffsets: bands.map((band, at) => (isIntensity(band, at) ? LOG_OFFSET * statistics.mean[at] : null)),
    reduction: isCube ? reduceBands(statistics) : null,
  };
  const features = sample.map(({ window, planes }) => ({
    window,
    planes: smoothFeatures(preparation, planes, window),
  }));
  const whitening = reduceBands(fitSample(features)).features;
  const clusters = fitClusters(project(thinSample(features, SAMPLE_PIXELS), whitening));
  const rarities = features.map(({ window, planes }) => ({
    window,
    planes: [
      smooth(rarity(project(planes, whitening), clusters), window, lengthsOf(preparation.scale).raritySigma),
    ],
  }));
  const sorted = thinSample(rarities, 2 * SAMPLE_PIXELS)[0]
    .filter((value) => !Number.isNaN(value))
    .sort();
  return { ...preparation, whitening, clusters, rareAbove: sorted[Math.floor(COMMON_SHARE * sorted.length)] };
}

/**
 * Local RX on smoothed log values, against a ring in which the scene's rare spectra count for little, so that one
 * target cannot hide the next. The score is how far its logarithm stands above that of the ground around it.
 */
export function scoreDefault(model: DefaultModel, planes: Plane[], size: Size): Plane {
  const { width, height } = size;
  const { cell, inner, outer, raritySigma, isolations } = lengthsOf(model.scale);
  const features = project(smoothFeatures(model, planes, size), model.whitening);
  const weights = new Uint8Array(width * height).fill(COMMON_WEIGHT);
  scoreKernels.discountAbove(
    smooth(rarity(features, model.clusters), size, raritySigma),
    width,
    height,
    model.rareAbove,
    RARE_MARGIN,
    weights,
  );

  const anomaly = new Float32Array(weights.length);
  // The fewer pixels a ring has for its features, the more its covariance leans on the scene's.
  const ridge = 1e-4 + (2 * features.length) / (cell * (2 * outer + 1)) ** 2 / cell;
  localRxKernels.localRx(features, weights, width, height, cell, inner, outer, ridge, anomaly);
  scoreKernels.logarithm(anomaly, 1);

  const [fine, coarse] = isolations.map((isolation) => {
    const scores = smooth(anomaly, size, isolation.sigma, EDGE_PENALTY);
    scoreKernels.subtractRing(anomaly, width, height, isolation.inner, isolation.outer, RING_SHARE, scores);
    return scores;
  });
  scoreKernels.keepExtreme(coarse, isolations[1].bonus, 1, fine);
  return fine;
}
