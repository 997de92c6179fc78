import { cueKernels } from '#main/kernels/cues';
import { localRxKernels } from '#main/kernels/local-rx';
import { scoreKernels } from '#main/kernels/scores';
import { identityMatrix, type LinearMap, project, squaredNorms } from '#main/learning/gaussian';
import type { PlanePool } from '#main/raster/plane-pool';
import { boxMean, smooth } from '#main/raster/smoothing';
import type { Plane } from '#main/shared/raster';
import { areaOf, type Size } from '#main/shared/window';
import { type Cluster, rarity } from './background-clusters';

/** What is measured at each pixel. Each is the logarithm of a squared distance, but for `edge`. */
export type Cue =
  /** From the likeliest of the scene's kinds of ground. */
  | 'rarity'
  /** From the scene's mean: global RX. */
  | 'distance'
  /** From the most alike of its neighbours at 3, 5 and 8 px. */
  | 'isolation3'
  | 'isolation5'
  | 'isolation8'
  /** The mean strength of the detail in the ring around it. */
  | 'clutter'
  /** Local RX, and its mean in that ring. */
  | 'local'
  | 'localAround'
  /** The strength of what smoothing removes. */
  | 'grain'
  /** How far it stands out as part of a region of under 25 px, or of under 80; and upwards in the last feature alone. */
  | 'prominence'
  | 'wideProminence'
  | 'lastProminence'
  /** The share of its surroundings that is missing. */
  | 'edge';

/** What a scene's ground is like at one octave. */
export interface OctaveModel {
  clusters: Cluster[];
  /** Pixels of more rarity count for little in their neighbours' backgrounds, so one target cannot hide the next. */
  rareAbove: number;
  /** Whitens the detail. Its origin is zero, so it serves for any difference of features. */
  detail: LinearMap;
  /** Puts each feature's prominence in units of what is usual; null where none is measured. */
  prominence: LinearMap | null;
}

/** Lengths are in the octave's own pixels. */
export const NOISE_SIGMA = 0.7;
const DETAIL_SIGMA = 2.8;
const RING = { inner: 4, outer: 10 };
const PROMINENT_AREA = 25;
/** A region may be one line of pixels, so this is how far the cue looks too. */
export const WIDE_AREA = 80;
/** Local RX shares one ring among the pixels of a cell. Its radii are in cells. */
export const CELL = 4;
const CELL_RING = { inner: 1, outer: 4 };
const RIDGE = 1e-3;
export const COMMON_WEIGHT = 32;
/** Added before a logarithm, for each feature, so that differences within the noise count for nothing. */
const FLOOR = 0.1;
/** The furthest that any other cue looks: smoothing, the rare pixels, local RX's ring, and the ring around that. */
export const CUE_REACH: number = 2 + 4 + (CELL_RING.outer + 1) * CELL + RING.outer;

/** Pairs of dx and dy. */
function circle(radius: number, points: number): Int32Array {
  return Int32Array.from({ length: 2 * points }, (_, at) =>
    Math.round(radius * (at % 2 ? Math.sin : Math.cos)((2 * Math.PI * (at >> 1)) / points)),
  );
}

/** out = p · a + q · b. It may be either of them. */
export function mix(p: number, a: Plane, q: number, b: Plane, out: Plane): Plane {
  cueKernels.mix(p, a, q, b, out);
  return out;
}

/** What is left of a plane without the mean of its surroundings. */
export function detailOf(plane: Plane, size: Size, out: Plane): Plane {
  return mix(1, plane, -1, smooth(plane, size, DETAIL_SIGMA, 0, out), out);
}

/** Area opening and closing, after Kang et al. 2017 (doi 10.1109/TGRS.2017.2710145). */
export function prominenceOf(
  plane: Plane,
  { width, height }: Size,
  out: Plane,
  signs: (-1 | 1)[] = [1, -1],
  area: number = PROMINENT_AREA,
): Plane {
  out.fill(0);
  for (const sign of signs) cueKernels.addProminence(plane, width, height, area, sign, out);
  return out;
}

/** Measures the cues of whitened features at one octave. Its planes are the pool's. */
export class Octave {
  private readonly floor: number;
  private readonly unit: LinearMap;
  private readonly smoothed: Plane[];
  /** The smoothed features, in units of the scene's detail. */
  private readonly contrasted: Plane[];
  private readonly rarity: Plane;
  private readonly local: Plane;

  constructor(
    private readonly features: Plane[],
    private readonly size: Size,
    private readonly model: OctaveModel,
    private readonly pool: PlanePool,
    { smooths, needsLocal }: { smooths: boolean; needsLocal: boolean },
  ) {
    this.floor = FLOOR * features.length;
    this.unit = { origin: new Float64Array(features.length), matrix: identityMatrix(features.length) };
    this.smoothed = smooths
      ? features.map((plane) => smooth(plane, size, NOISE_SIGMA, 0, this.take()))
      : features;
    this.contrasted = project(
      this.smoothed,
      model.detail,
      features.map(() => this.take()),
    );
    this.rarity = this.take();
    this.local = this.take();
    if (needsLocal) pool.within(() => this.measureLocally());
  }

  /** The plane lasts until the pool's present `within` ends. */
  measure(cue: Cue): Plane {
    const { features, smoothed, size, model, unit } = this;
    switch (cue) {
      case 'rarity':
      case 'local':
        return this[cue];
      case 'localAround':
        return this.ringMean(this.local);
      case 'distance':
        return this.logSquares(smoothed, unit);
      case 'isolation3':
        return this.isolation(circle(3, 12));
      case 'isolation5':
        return this.isolation(circle(5, 16));
      case 'isolation8':
        return this.isolation(circle(8, 16));
      case 'clutter':
        return this.ringMean(
          this.logSquares(
            this.contrasted.map((plane) => detailOf(plane, size, this.take())),
            unit,
          ),
        );
      case 'grain': {
        const removed = features.map((plane, at) => mix(1, plane, -1, smoothed[at], this.take()));
        const squares = squaredNorms(removed, model.detail, this.take());
        return this.logOf(smooth(squares, size, 1, 0, this.take()), this.floor / 5);
      }
      case 'prominence':
        return this.prominence(PROMINENT_AREA);
      case 'wideProminence':
        return this.prominence(WIDE_AREA);
      case 'lastProminence': {
        const gain = Math.sqrt(features.length) * (model.prominence?.matrix.at(-1) ?? 1);
        const upwards = prominenceOf(features[features.length - 1], size, this.take(), [1]);
        return this.logSquares([upwards], { origin: Float64Array.of(0), matrix: Float64Array.of(gain) });
      }
      case 'edge':
        return smooth(mix(0, smoothed[0], 0, smoothed[0], this.take()), size, DETAIL_SIGMA, -1, this.take());
    }
  }

  private take(): Plane {
    return this.pool.take(areaOf(this.size));
  }

  private logOf(squares: Plane, floor: number = this.floor): Plane {
    scoreKernels.logarithm(squares, floor);
    return squares;
  }

  private logSquares(planes: Plane[], map: LinearMap): Plane {
    return this.logOf(squaredNorms(planes, map, this.take()));
  }

  private measureLocally(): void {
    const { smoothed, size, model, local } = this;
    const { width, height } = size;
    const rare = smooth(
      this.logOf(rarity(smoothed, model.clusters, this.rarity, this.take())),
      size,
      1,
      0,
      this.take(),
    );
    const weights = new Uint8Array(rare.length).fill(COMMON_WEIGHT);
    scoreKernels.discountAbove(rare, width, height, Math.log(model.rareAbove + this.floor), 1, weights);
    localRxKernels.localRx(
      smoothed,
      weights,
      width,
      height,
      CELL,
      CELL_RING.inner,
      CELL_RING.outer,
      RIDGE,
      local,
    );
    this.logOf(local);
  }

  private isolation(offsets: Int32Array): Plane {
    const out = this.take();
    cueKernels.isolation(this.contrasted, this.size.width, this.size.height, offsets, this.floor, out);
    return this.logOf(out, 0);
  }

  private prominence(area: number): Plane {
    const heights = this.features.map((plane) => prominenceOf(plane, this.size, this.take(), [1, -1], area));
    return this.logSquares(heights, this.model.prominence ?? this.unit);
  }

  private ringMean(plane: Plane): Plane {
    const radii = [RING.outer, RING.inner];
    const [outer, inner] = radii.map((radius) => (2 * radius + 1) ** 2);
    const means = radii.map((radius) => boxMean(plane, this.size, radius, this.take()));
    return mix(outer / (outer - inner), means[0], -inner / (outer - inner), means[1], means[0]);
  }
}
