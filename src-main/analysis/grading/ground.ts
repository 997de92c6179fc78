import { patchKernels } from '#main/kernels/patches';
import { fitGaussian, type Gaussian, marginal, project, variances, withRidge } from '#main/learning/gaussian';
import { principalComponents } from '#main/learning/principal-components';
import type { Mask } from '#main/raster/mask';
import { EVERY_OBSERVER, type GradedChannel, type Observer } from '#main/shared/grading/grade';
import type { Plane } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import type { Signature } from './indicators';
import { unmarkedObjects } from './unmarked-objects';

/** What one kind of observer has of a scene's channels. */
export interface ObserverBands {
  observer: Observer;
  channels: Int32Array;
  reflective: number[];
}

/** The observers that the channels allow. */
export function observerBandsOf(channels: GradedChannel[]): ObserverBands[] {
  return EVERY_OBSERVER.flatMap((observer) => {
    const seen = [...channels.keys()].filter(
      (channel) => observer === 'all' || channels[channel].observer === observer,
    );
    const reflective = seen.filter((channel) => channels[channel].observer !== 'thermal');
    return seen.length ? [{ observer, channels: Int32Array.from(seen), reflective }] : [];
  });
}

/** A set of pixels that can be moved about, with room for its values. */
export class Shape {
  /** Offsets to the right and down from where the shape is put. */
  readonly offsets: [Int32Array, Int32Array];
  readonly indices: Int32Array;
  readonly values: Plane[];

  /** A mask of more than `most` pixels is thinned evenly, so that a large target costs no more than a small one. */
  constructor({ window, cells }: Mask, anchor: Window, most: number, channelCount: number) {
    const members: number[] = [];
    for (let i = 0; i < cells.length; i++) if (cells[i]) members.push(i);
    const count = Math.min(most, members.length);
    // The golden ratio's jitter keeps the sample from lining up in columns.
    const kept = Int32Array.from(
      { length: count },
      (_, i) =>
        members[
          Math.floor(((i + (count < members.length ? (i * 0.618034) % 1 : 0.5)) * members.length) / count)
        ],
    );
    this.offsets = [
      kept.map((cell) => window.x + (cell % window.width) - anchor.x),
      kept.map((cell) => window.y + Math.floor(cell / window.width) - anchor.y),
    ];
    this.indices = new Int32Array(count);
    this.values = Array.from({ length: channelCount }, () => new Float32Array(count));
  }
}

/** A shape's pixels at one place. `values` are the shape's own room, good until it is placed again. */
export interface Patch {
  count: number;
  values: Plane[];
  mean: number[];
  /** For each observer. */
  signatures: Signature[];
}

const HAAR_KINDS = ['approximation', 'horizontal', 'vertical', 'diagonal'];

/** Keeps a flat ring from having no spread at all, as a share of the window's variance. */
const VARIANCE_FLOOR = 1e-4;

/** The uncentred first principal component of some planes, as equation 8 takes it. */
export function firstComponent(statistics: Gaussian): (planes: Plane[]) => Plane {
  const { matrix } = principalComponents(statistics, 1);
  return (planes) => project(planes, { origin: new Float64Array(planes.length), matrix })[0];
}

/** A window of a scene, ready to have shapes put on it. */
export class Ground {
  /** Pixels valid in every channel, and those of them that no target covers. */
  readonly valid: Uint8Array;
  readonly free: Uint8Array;
  private readonly floors: Float64Array;
  /** The first principal component of each observer that has a reflective channel. */
  private readonly components: Plane[];
  /** Room for the kernels' answers. A new typed array for each would cost more than they do. */
  private readonly means: Float64Array;
  private readonly haar: Float64Array;

  constructor(
    readonly window: Window,
    readonly planes: Plane[],
    readonly observers: ObserverBands[],
    occupied: Mask,
    isSmallCrop: boolean,
  ) {
    this.valid = new Uint8Array(planes[0].length).fill(1);
    patchKernels.clearInvalid(planes, this.valid);
    this.free = this.valid.slice();
    for (let at = occupied.cells.indexOf(1); at >= 0; at = occupied.cells.indexOf(1, at + 1))
      this.free[at] = 0;
    if (isSmallCrop) for (const at of unmarkedObjects(planes, this.free)) this.free[at] = 0;
    const statistics = fitGaussian(planes);
    this.floors = variances(statistics).map((variance) => VARIANCE_FLOOR * variance);
    this.components = observers.flatMap(({ reflective }) =>
      reflective.length
        ? firstComponent(marginal(statistics, reflective))(reflective.map((channel) => planes[channel]))
        : [],
    );
    this.means = new Float64Array(planes.length);
    this.haar = new Float64Array(HAAR_KINDS.length * this.components.length);
  }

  /** The usable pixels under a shape put at (x, y) of the scene; null if they are fewer than `needed`. */
  patch(shape: Shape, x: number, y: number, usable: Uint8Array, needed: number): Patch | null {
    const { width, height } = this.window;
    const count = patchKernels.placeShape(
      usable,
      width,
      height,
      shape.offsets,
      x - this.window.x,
      y - this.window.y,
      shape.indices,
    );
    if (count < needed) return null;
    const indices = shape.indices.subarray(0, count);
    patchKernels.gatherMeans(this.planes, indices, shape.values, this.means);
    if (this.components.length) patchKernels.haarMeans(this.components, width, indices, this.haar);
    const mean = this.planes.map((_, channel) => this.means[channel]);
    let next = 0;
    const signatures = this.observers.map(
      ({ reflective }): Signature => ({
        spectrum: reflective.map((channel) => mean[channel]),
        haar: reflective.length ? HAAR_KINDS.map(() => this.haar[next++]) : null,
      }),
    );
    return { count, values: shape.values, mean, signatures };
  }

  /** A ring's statistics, shrunk more the fewer pixels it has for its channels. */
  statistics(ring: Pick<Patch, 'count' | 'values'>): Gaussian {
    const shrinkage = (this.planes.length / ring.count) ** 2;
    return withRidge(
      fitGaussian(ring.values),
      (variance, channel) => shrinkage * variance + this.floors[channel],
    );
  }
}
