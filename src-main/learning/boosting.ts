import type { BinnedFeatures } from './binning';
import { type ClassLabels, meanOf } from './features';
import { TreeGrower, type TreeModel } from './trees';

export interface BoostingSettings {
  rounds: number;
  /** The learning rate, η. */
  eta: number;
  depth: number;
  /** L2 penalty on leaf values, λ. */
  lambda: number;
}

/** Turns a plane of logits for each class into probabilities. */
export function softmax(logits: Float32Array[]): Float32Array[] {
  const shares = logits.map((plane) => new Float32Array(plane.length));
  for (let i = 0; i < logits[0].length; i++) {
    let top = Number.NEGATIVE_INFINITY;
    let sum = 0;
    for (const plane of logits) top = Math.max(top, plane[i]);
    for (let k = 0; k < logits.length; k++) {
      shares[k][i] = Math.exp(logits[k][i] - top);
      sum += shares[k][i];
    }
    for (const plane of shares) plane[i] /= sum;
  }
  return shares;
}

/**
 * Second-order gradient boosting (Chen and Guestrin 2016): squared error for values, and softmax for classes, with a
 * tree for each class in each round. Nothing in it is random.
 */
export function fitBoosting(
  data: BinnedFeatures,
  targets: Float32Array | ClassLabels,
  { rounds, eta, depth, lambda }: BoostingSettings,
  progress?: (share: number) => void,
): TreeModel {
  const isRegression = targets instanceof Float32Array;
  const base = isRegression ? [meanOf(targets)] : new Array<number>(targets.classCount).fill(0);
  const limits = {
    depth,
    lambda,
    leafWeight: 1,
    splitWeight: 0,
    featuresPerSplit: data.featureCount,
    shrinkage: eta,
  };
  const grower = new TreeGrower(data, 1, limits);
  const { weights, values, fitted } = grower;
  const scores = base.map((start) => new Float32Array(data.sampleCount).fill(start));
  weights.fill(1);
  for (let round = 0; round < rounds; round++) {
    progress?.(round / rounds);
    const predictions = isRegression ? scores : softmax(scores);
    for (const [output, predicted] of predictions.entries()) {
      if (isRegression) for (let i = 0; i < values.length; i++) values[i] = targets[i] - predicted[i];
      else {
        for (let i = 0; i < values.length; i++) {
          values[i] = Number(targets.classes[i] === output) - predicted[i];
          weights[i] = Math.max(2 * predicted[i] * (1 - predicted[i]), 1e-16);
        }
      }
      grower.grow(0);
      const score = scores[output];
      for (let i = 0; i < score.length; i++) score[i] += fitted[i];
    }
  }
  return grower.finish('boosting', base);
}
