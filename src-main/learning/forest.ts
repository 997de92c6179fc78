import { seededRandom } from '#main/shared/random';
import type { BinnedFeatures } from './binning';
import { type ClassLabels, meanOf } from './features';
import { TreeGrower, type TreeModel } from './trees';

export interface ForestSettings {
  trees: number;
  /** The fewest samples in a leaf, and in a node that is split. */
  minLeaf: number;
  minSplit: number;
  /** How many are tried at each split. */
  features: number | 'sqrt' | 'all';
  /** Each tree draws this share of the samples, with replacement. */
  fraction: number;
}

export const DEFAULT_FOREST: ForestSettings = {
  trees: 100,
  minLeaf: 1,
  minSplit: 2,
  features: 'sqrt',
  fraction: 1,
};

/** Breiman's random forest, of values or of classes. With one seed, a smaller forest is the start of a larger. */
export function fitForest(
  data: BinnedFeatures,
  targets: Float32Array | ClassLabels,
  settings: ForestSettings,
  seed: number,
  progress?: (share: number) => void,
): TreeModel {
  const { sampleCount, featureCount } = data;
  const isRegression = targets instanceof Float32Array;
  const base = isRegression ? [meanOf(targets)] : new Array<number>(targets.classCount).fill(0);
  const named = { sqrt: Math.sqrt(featureCount), all: featureCount };
  const grower = new TreeGrower(data, base.length, {
    depth: Number.POSITIVE_INFINITY,
    leafWeight: settings.minLeaf,
    splitWeight: settings.minSplit,
    lambda: 0,
    featuresPerSplit: typeof settings.features === 'number' ? settings.features : named[settings.features],
    shrinkage: 1,
  });
  const { weights, values } = grower;
  if (!isRegression) grower.outputOf.set(targets.classes);
  const centred = isRegression
    ? targets.map((value) => value - base[0])
    : new Float32Array(sampleCount).fill(1);
  const draws = Math.max(1, Math.round(settings.fraction * sampleCount));
  for (let tree = 0; tree < settings.trees; tree++) {
    progress?.(tree / settings.trees);
    const random = seededRandom(seed, tree);
    weights.fill(0);
    for (let draw = 0; draw < draws; draw++) weights[Math.floor(random() * sampleCount)]++;
    for (let i = 0; i < sampleCount; i++) values[i] = weights[i] * centred[i];
    grower.grow(Math.floor(random() * 2 ** 32));
  }
  return grower.finish('forest', base);
}
