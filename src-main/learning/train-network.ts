import { randomNormal } from 'd3-random';
import { networkKernels } from '#main/kernels/network';
import { type Random, seededRandom } from '#main/shared/random';
import type { ClassLabels, Features } from './features';
import { type Layer, type Network, networkReach, Padded, Pass, poolInto, weigh } from './network';

export interface NetworkSettings {
  /** The units of each hidden layer. */
  hidden: number[];
  convolutional: boolean;
  steps: number;
}

const POOL = 5;
const LEARNING_RATE = 0.02;
const WEIGHT_DECAY = 1e-4;
/** Adam's memory of the gradient and of its square (Kingma and Ba 2015). */
const BETA_1 = 0.9;
const BETA_2 = 0.99;

/** The side of the patch that a convolutional network with this many hidden layers is trained on. */
export function patchSide(hiddenLayers: number): number {
  return POOL + 2 * hiddenLayers;
}

function initialise(
  inputs: number,
  classCount: number,
  { hidden, convolutional }: NetworkSettings,
  random: Random,
): Network {
  const normal = randomNormal.source(random)();
  const layers = [...hidden, classCount].map((units, layer): Layer => {
    const side = convolutional && layer < hidden.length ? 3 : 1;
    const fanIn = (layer === 0 ? inputs : hidden[layer - 1]) * side ** 2;
    const spread = Math.sqrt((convolutional ? 2 : 1) / fanIn);
    return {
      side,
      units,
      weights: Float64Array.from({ length: units * (fanIn + 1) }, (_, at) =>
        at % (fanIn + 1) === fanIn ? 0.05 : spread * normal(),
      ),
    };
  });
  return { layers, pool: convolutional ? POOL : 1 };
}

/** The weights that carry a layer's errors back to its inputs. */
function transposed({ side, units, weights }: Layer): Float64Array {
  const taps = side ** 2;
  const row = weights.length / units;
  return Float64Array.from({ length: units * (row - 1) }, (_, at) => {
    const input = Math.floor(at / (units * taps));
    const unit = Math.floor(at / taps) % units;
    const tap = at % taps;
    return weights[unit * row + input * taps + tap];
  });
}

function adam(weights: Float64Array): (gradient: Float64Array, rate: number, step: number) => void {
  const mean = new Float64Array(weights.length);
  const square = new Float64Array(weights.length);
  return (gradient, rate, step) => {
    const gain = (rate * Math.sqrt(1 - BETA_2 ** step)) / (1 - BETA_1 ** step);
    for (let i = 0; i < weights.length; i++) {
      const slope = gradient[i] + WEIGHT_DECAY * weights[i];
      mean[i] += (1 - BETA_1) * (slope - mean[i]);
      square[i] += (1 - BETA_2) * (slope * slope - square[i]);
      weights[i] -= (gain * mean[i]) / (Math.sqrt(square[i]) + 1e-8);
    }
  };
}

/**
 * Fits by back-propagation of the softmax cross-entropy. `samples` are normalised; for a convolutional network each
 * is a patch of `patchSide` pixels a side, row by row, labelled by its middle.
 */
export function fitNetwork(
  samples: Features,
  { classes, classCount }: ClassLabels,
  settings: NetworkSettings,
  seed: number,
  progress?: (share: number) => void,
): Network {
  const random = seededRandom(seed);
  const network = initialise(samples.length, classCount, settings, random);
  const { layers, pool } = network;
  const side = 2 * networkReach(network) + 1;
  const area = side * side;
  const batch = settings.convolutional ? 32 : 128;
  const pass = new Pass(network, samples.length, batch * area, side);
  const errors = layers.map(({ units }) => new Padded(units, batch * area, side));
  const pooledErrors = pool > 1 ? new Padded(layers[layers.length - 2].units, batch * area, side) : null;
  const updates = layers.map(({ weights }) => adam(weights));
  const gradients = layers.map(({ weights }) => new Float64Array(weights.length));
  const picked = new Int32Array(batch);

  for (let step = 1; step <= settings.steps; step++) {
    if (step % 50 === 0) progress?.(step / settings.steps);
    for (let slot = 0; slot < batch; slot++) picked[slot] = random() * classes.length;
    for (const [feature, plane] of pass.input.planes.entries()) {
      for (let slot = 0, to = 0; slot < batch; slot++)
        for (let at = 0; at < area; at++) plane[to++] = samples[feature][picked[slot] * area + at];
    }
    const scores = pass.run();
    const wrong = errors[layers.length - 1].planes;
    for (let slot = 0, middle = area >> 1; slot < batch; slot++, middle += area) {
      let highest = -Infinity;
      let total = 0;
      for (const plane of scores) highest = Math.max(highest, plane[middle]);
      for (const plane of scores) total += Math.exp(plane[middle] - highest);
      for (let label = 0; label < classCount; label++) {
        wrong[label][middle] =
          (Math.exp(scores[label][middle] - highest) / total - Number(label === classes[picked[slot]])) /
          batch;
      }
    }
    for (let layer = layers.length - 1; layer >= 0; layer--) {
      networkKernels.weightGradient(errors[layer].planes, pass.feeds[layer], gradients[layer]);
      if (layer > 0) {
        const through = layer === layers.length - 1 ? pooledErrors : null;
        weigh(
          errors[layer].taps(layers[layer].side, -1),
          transposed(layers[layer]),
          (through ?? errors[layer - 1]).planes,
        );
        if (through) poolInto(through, errors[layer - 1], pool);
        networkKernels.applySlope(pass.outputs[layer - 1].planes, pool > 1, errors[layer - 1].planes);
      }
      updates[layer](gradients[layer], LEARNING_RATE * (1 - step / (settings.steps + 1)), step);
    }
  }
  return network;
}
