import { networkKernels } from '#main/kernels/network';
import { scoreKernels } from '#main/kernels/scores';
import type { Features } from './features';
import { newPlanes, project } from './gaussian';

export interface Layer {
  /** 1 for a dense layer; 3 for a convolution over 3 x 3 pixels. */
  side: 1 | 3;
  units: number;
  /** By unit, then input and tap; each unit's last weight is its bias. */
  weights: Float64Array;
}

/**
 * A perceptron, with symmetrical sigmoids; or a convolutional network, with rectifiers, whose last hidden units are
 * averaged over `pool` x `pool` pixels. The last layer gives a log-likelihood for each class.
 */
export interface Network {
  layers: Layer[];
  pool: number;
}

/** How far from a pixel the network looks. */
export function networkReach({ layers, pool }: Network): number {
  return layers.reduce((reach, { side }) => reach + (side >> 1), pool >> 1);
}

/** Planes with room before and after, so that a plane moved by a pixel or a row is a view and not a copy. */
export class Padded {
  private readonly buffers: Float32Array[];
  readonly planes: Features;

  constructor(
    count: number,
    readonly length: number,
    readonly width: number,
  ) {
    this.buffers = newPlanes(count, length + 2 * (width + 1));
    this.planes = this.buffers.map((buffer) => buffer.subarray(width + 1, width + 1 + length));
  }

  /** Each plane as seen through each tap of a layer. With `sign` −1 the taps are mirrored, as errors flow back. */
  taps(side: number, sign: 1 | -1 = 1): Features {
    const steps = side === 1 ? [0] : [-1, 0, 1];
    const offsets = steps.flatMap((down) =>
      steps.map((across) => this.width + 1 + sign * (down * this.width + across)),
    );
    return this.buffers.flatMap((buffer) =>
      offsets.map((offset) => buffer.subarray(offset, offset + this.length)),
    );
  }
}

/** The mean over a square. It is its own transpose, so it carries errors back too. */
export function poolInto(from: Padded, to: Padded, side: number): void {
  const taps = new Float32Array(side).fill(1 / side);
  for (const [unit, plane] of from.planes.entries())
    scoreKernels.smooth(plane, from.width, from.length / from.width, taps, 0, to.planes[unit]);
}

export function weigh(inputs: Features, weights: Float64Array, out: Features): void {
  project(inputs, { origin: new Float64Array(inputs.length), matrix: weights }, out);
}

/** Room to run a network on rows of `width` pixels, `length` in all. Results within its reach of an edge mean nothing. */
export class Pass {
  readonly input: Padded;
  /** What each layer gives, and what each takes in, its bias's plane of ones last. */
  readonly outputs: Padded[];
  readonly feeds: Features[];
  readonly pooled: Padded | null;

  constructor(
    private readonly network: Network,
    inputCount: number,
    length: number,
    width: number,
  ) {
    const { layers, pool } = network;
    const ones = new Float32Array(length).fill(1);
    this.input = new Padded(inputCount, length, width);
    this.outputs = layers.map(({ units }) => new Padded(units, length, width));
    this.pooled = pool > 1 ? new Padded(layers[layers.length - 2].units, length, width) : null;
    const sources = [
      this.input,
      ...this.outputs.slice(0, -2),
      this.pooled ?? this.outputs[layers.length - 2],
    ];
    this.feeds = layers.map(({ side }, layer) => [...sources[layer].taps(side), ones]);
  }

  /** The class scores for what has been put in `input`. */
  run(): Features {
    const { layers, pool } = this.network;
    for (const [layer, { weights }] of layers.entries()) {
      const isLast = layer === layers.length - 1;
      if (isLast && this.pooled) poolInto(this.outputs[layer - 1], this.pooled, pool);
      weigh(this.feeds[layer], weights, this.outputs[layer].planes);
      if (!isLast) networkKernels.activate(this.outputs[layer].planes, pool > 1);
    }
    return this.outputs[layers.length - 1].planes;
  }
}
