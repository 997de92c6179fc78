import { copyOverlap, cropPlane, reducePlane } from '#main/formats/planes';
import { cueKernels } from '#main/kernels/cues';
import { scoreKernels } from '#main/kernels/scores';
import {
  dependentVariables,
  fitGaussian,
  type LinearMap,
  project,
  squaredNorms,
  variances,
  whitening,
} from '#main/learning/gaussian';
import { type PlanePool, planePool } from '#main/raster/plane-pool';
import { smooth, smoothingReach } from '#main/raster/smoothing';
import { type Band, isThermal } from '#main/shared/band';
import type { Plane } from '#main/shared/raster';
import {
  alignOutward,
  areaOf,
  coarser,
  growWindow,
  intersect,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';
import { fitSample, type SampledWindow, thinSample } from '../scene-sample';
import { type Cluster, fitClusters, rarity } from './background-clusters';
import {
  CELL,
  COMMON_WEIGHT,
  CUE_REACH,
  type Cue,
  detailOf,
  mix,
  NOISE_SIGMA,
  Octave,
  type OctaveModel,
  prominenceOf,
  WIDE_AREA,
} from './octave';
import { type ImageryKind, RECIPES, type Recipe } from './recipes';
import { MOST_FEATURES, type Reduction, reduceBands } from './reduction';

/** The size that the cues respond to most, in an octave's pixels. */
export const OCTAVE_SIZE = 6.25;
/** Added before the logarithm, as a share of the band's mean, so that the noise of deep shade is not magnified. */
const LOG_OFFSET = 0.04;
const SAMPLE_PIXELS = 8192;
/** Pixels are rare beyond this share of the scene. */
const COMMON_SHARE = 0.96;
/** As a multiple of a feature's mean prominence, which a strong target hardly moves. */
const PROMINENCE_UNIT = 1.8;

export interface DefaultModel {
  kind: ImageryKind;
  /** The size sought, px. */
  size: number;
  /** For each band; null where it is used without a logarithm. */
  logOffsets: (number | null)[];
  /** For a cube. */
  reduction: Reduction | null;
  whitening: LinearMap;
  /** From the finest, each at half the resolution of the last. */
  octaves: OctaveModel[];
}

/** Logarithms turn shade and slope into an offset. A cube's minor components become one feature: their size. */
function featuresOf(
  { logOffsets, reduction }: Pick<DefaultModel, 'logOffsets' | 'reduction'>,
  planes: Plane[],
): Plane[] {
  for (const [band, offset] of logOffsets.entries())
    if (offset !== null) scoreKernels.logarithm(planes[band], offset);
  const features = reduction ? project(planes, reduction.features) : planes;
  if (reduction?.remainder) {
    features.push(squaredNorms(planes, reduction.remainder));
    scoreKernels.logarithm(features[features.length - 1], 1);
  }
  return features;
}

/** In place. */
function whitened(planes: Plane[], map: LinearMap): Plane[] {
  return project(planes, map, planes.slice(0, map.matrix.length / planes.length));
}

/** The next octave. A mean of fewer pixels scatters more, and would stand out along every border, so it is left out. */
function halved({ window, planes }: SampledWindow): SampledWindow {
  const half = wholeWindow(sizeAtLevel(window, 1));
  const means = planes.map((plane) => reducePlane(plane, window, 1));
  cueKernels.clearSparse(planes[0], window.width, window.height, means);
  return { window: half, planes: means };
}

function mapSample(
  sample: SampledWindow[],
  change: (planes: Plane[], size: Size) => Plane[],
): SampledWindow[] {
  return sample.map(({ window, planes }) => ({ window, planes: change(planes, window) }));
}

function fitOctave(
  sample: SampledWindow[],
  smoothed: SampledWindow[],
  clusters: Cluster[],
  kind: ImageryKind,
): OctaveModel {
  const count = sample[0].planes.length;
  const origin = new Float64Array(count);
  const pixels = thinSample(smoothed, SAMPLE_PIXELS);
  const rarities = rarity(pixels, clusters);
  // Invalid pixels sort last.
  const sorted = rarities.toSorted();
  const valid = 1 + sorted.findLastIndex((value) => !Number.isNaN(value));
  const rareAbove = sorted[Math.floor(COMMON_SHARE * valid)] || 0;
  const pool = planePool();
  const measured = (from: SampledWindow[], measure: typeof detailOf): SampledWindow[] =>
    mapSample(from, (planes, size) => planes.map((plane) => measure(plane, size, pool.take(plane.length))));
  const detail = pool.within(() => thinSample(measured(smoothed, detailOf), SAMPLE_PIXELS));
  const gain = COMMON_WEIGHT ** -0.5;
  for (const plane of detail)
    for (let at = 0; at < plane.length; at++) if (rarities[at] > rareAbove) plane[at] *= gain;

  function fitProminence(): LinearMap {
    const statistics = pool.within(() => fitSample(measured(sample, prominenceOf)));
    const matrix = new Float64Array(count * count);
    for (const [at, mean] of statistics.mean.entries())
      matrix[at * (count + 1)] = 1 / (PROMINENCE_UNIT * mean + 1e-3);
    return { origin, matrix };
  }
  return {
    clusters,
    rareAbove,
    detail: { origin, matrix: whitening(fitGaussian(detail)).matrix },
    prominence: kind === 'cube' ? fitProminence() : null,
  };
}

/** Learns a scene's kinds of ground from a sample of it, whose planes it uses up. */
export function fitDefault(sample: SampledWindow[], bands: Band[], size: number): DefaultModel {
  const statistics = fitSample(sample);
  const independent = bands.length - dependentVariables(whitening(statistics)).length;
  const kind = bands.length > MOST_FEATURES ? 'cube' : independent > 1 ? 'fewBands' : 'oneBand';
  const deviations = variances(statistics).map(Math.sqrt);
  const isIntensity = (band: Band, at: number): boolean =>
    kind === 'fewBands' &&
    band.role !== 'derived' &&
    !isThermal(band) &&
    statistics.mean[at] > deviations[at] / 2;
  const preparation = {
    logOffsets: bands.map((band, at) => (isIntensity(band, at) ? LOG_OFFSET * statistics.mean[at] : null)),
    reduction: kind === 'cube' ? reduceBands(statistics) : null,
  };
  const smoothedOf = (features: SampledWindow[]): SampledWindow[] =>
    RECIPES[kind].smooths
      ? mapSample(features, (planes, window) => planes.map((plane) => smooth(plane, window, NOISE_SIGMA)))
      : features;
  let features = mapSample(sample, (planes) => featuresOf(preparation, planes));
  let smoothed = smoothedOf(features);
  const toFeatures = reduceBands(fitSample(smoothed)).features;
  features = mapSample(features, (planes) => whitened(planes, toFeatures));
  smoothed = RECIPES[kind].smooths ? mapSample(smoothed, (planes) => whitened(planes, toFeatures)) : features;
  const clusters = fitClusters(thinSample(smoothed, SAMPLE_PIXELS));
  const octaves = [fitOctave(features, smoothed, clusters, kind)];
  while (
    octaves.length < Math.max(RECIPES[kind].fewestOctaves, Math.round(Math.log2(size / OCTAVE_SIZE)) + 1)
  ) {
    features = features.map(halved);
    smoothed = smoothedOf(features);
    octaves.push(fitOctave(features, smoothed, clusters, kind));
  }
  return { ...preparation, kind, size, whitening: toFeatures, octaves };
}

/** What `scoreDefault` takes, pixel by pixel from the bands, which are used up. */
export function defaultFeatures(model: DefaultModel, bands: Plane[]): Plane[] {
  return whitened(featuresOf(model, bands), model.whitening);
}

/** How far an octave's evidence looks, in its own pixels. Enlarging it looks two further. */
function octaveReach({ kind }: DefaultModel, at: number): number {
  return (kind === 'cube' && at === 0 ? WIDE_AREA : CUE_REACH) + smoothingReach(RECIPES[kind].spread) + 2;
}

/** How far a score looks, px, and the grid that blocks must start on. */
export function defaultReach(model: DefaultModel): { reach: number; grid: number } {
  const reaches = model.octaves.map((_, at) => 2 ** at * octaveReach(model, at));
  return { reach: Math.max(...reaches), grid: 2 ** (reaches.length - 1) * CELL };
}

/** Each cue is per feature, so that scenes of more bands and of fewer score alike. */
function evidenceAt(
  model: DefaultModel,
  at: number,
  features: Plane[],
  size: Size,
  pool: PlanePool,
  out: Plane,
): void {
  const { terms, smooths, spread }: Recipe = RECIPES[model.kind];
  const needsLocal = terms.some(({ weights }) => 'local' in weights);
  const octave = new Octave(features, size, model.octaves[at], pool, { smooths, needsLocal });
  // The finest octave serves for anything smaller too.
  const beyondSought = at - Math.max(0, Math.log2(model.size / OCTAVE_SIZE));
  const evidence = pool.take(out.length).fill(0);
  for (const { weights, bias, larger, smaller, isFinestOnly } of terms) {
    if (isFinestOnly && at > 0) continue;
    let offset = bias - (beyondSought > 0 ? larger * beyondSought : smaller * Math.min(1, -beyondSought));
    out.fill(0);
    for (const [cue, weight] of Object.entries(weights) as [Cue, number][]) {
      pool.within(() => mix(1, out, weight, octave.measure(cue), out));
      if (cue !== 'edge') offset -= weight * Math.log(features.length);
    }
    cueKernels.addExponential(out, offset, evidence);
  }
  smooth(evidence, size, spread, 0, out);
}

/** The logarithm of the evidence, summed over octaves, within `wanted`. The features cover `size`. */
export function scoreDefault(model: DefaultModel, planes: Plane[], size: Size, wanted: Window): Plane {
  const pool = planePool();

  /** The evidence of this octave and all coarser ones. It is right within `needed`. */
  function pooled(at: number, features: SampledWindow, needed: Window): { window: Window; sum: Plane } {
    // A fine octave needs less of the margin than a coarse one.
    const window = intersect(alignOutward(growWindow(needed, octaveReach(model, at)), CELL), features.window);
    const sum = pool.take(areaOf(window));
    pool.within(() => {
      const own = features.planes.map((plane) => {
        if (plane.length === sum.length) return plane;
        const part = pool.take(sum.length);
        copyOverlap(plane, features.window, part, window);
        return part;
      });
      evidenceAt(model, at, own, window, pool, sum);
    });
    if (at + 1 < model.octaves.length) {
      const above = pooled(at + 1, halved(features), coarser(needed, 2));
      cueKernels.addEnlarged(
        cropPlane(above.sum, above.window, coarser(window, 2)),
        window.width,
        window.height,
        sum,
      );
    }
    return { window, sum };
  }

  const features = { window: wholeWindow(size), planes };
  return pool.within(() => {
    const { window, sum } = pooled(0, features, wanted);
    const scores = cropPlane(sum, window, wanted);
    scoreKernels.logarithm(scores, 0);
    return scores;
  });
}
