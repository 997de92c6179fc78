import { type BinnedFeatures, binFeatures } from './binning';
import { type BoostingSettings, fitBoosting } from './boosting';
import { type Features, pickRows, pickValues } from './features';
import { type ForestSettings, fitForest } from './forest';
import { type GridSearch, gridSearch, meanSquaredError } from './grid-search';
import type { Split } from './splits';
import { fitSvr, type KernelMatrix, predictSvr, type SvmSettings } from './svm';
import { stagedScores, type TreeModel } from './trees';

/** Regression on a few thousand samples gains nothing from finer thresholds. */
export const REGRESSION_BINS = 32;

/** One fold's samples, binned once for all targets, learners and settings. */
export interface PreparedFold extends Split {
  binned: BinnedFeatures;
  held: Features;
}

export function prepareFolds(features: Features, splits: Split[]): PreparedFold[] {
  return splits.map((split) => ({
    ...split,
    binned: binFeatures(pickRows(features, split.train), REGRESSION_BINS),
    held: pickRows(features, split.test),
  }));
}

type Tick = () => void;

/** The search with the least RMSE. A single candidate is taken without one. */
function searchOnRmse<Settings>(
  candidates: Settings[],
  targets: Float32Array,
  folds: PreparedFold[],
  predictAll: (fold: PreparedFold) => Float32Array[],
): GridSearch<Settings> {
  if (candidates.length === 1) return { best: candidates[0], losses: [] };
  const { best, losses } = gridSearch(candidates, folds, ({ test }, index) => {
    const actual = pickValues(targets, test);
    return predictAll(folds[index]).map((predicted) => meanSquaredError(predicted, actual));
  });
  return { best, losses: losses.map(Math.sqrt) };
}

/** Candidates that differ only in `size`, their number of trees, are read off the largest of them. */
function predictBySize<Size extends string, Settings extends Record<Size, number>>(
  candidates: Settings[],
  size: Size,
  held: Features,
  fit: (settings: Settings) => TreeModel,
): Float32Array[] {
  const keys = candidates.map((settings) => JSON.stringify({ ...settings, [size]: 0 }));
  const predictions: Float32Array[] = [];
  for (const key of new Set(keys)) {
    const family = [...keys.keys()]
      .filter((index) => keys[index] === key)
      .sort((a, b) => candidates[a][size] - candidates[b][size]);
    const stages = stagedScores(
      fit(candidates[family[family.length - 1]]),
      held,
      family.map((index) => candidates[index][size]),
    );
    for (const [stage, index] of family.entries()) [predictions[index]] = stages[stage];
  }
  return predictions;
}

/** `tick` is called before each fit, and may throw to cancel. */
export function tuneSvr<Settings extends SvmSettings & { epsilon: number }>(
  matrix: KernelMatrix,
  targets: Float32Array,
  candidates: Settings[],
  folds: PreparedFold[],
  tick?: Tick,
): GridSearch<Settings> {
  return searchOnRmse(candidates, targets, folds, ({ train, held }) =>
    candidates.map((settings) => {
      tick?.();
      return predictSvr(fitSvr(matrix, targets, settings, train), held);
    }),
  );
}

export function tuneForest(
  targets: Float32Array,
  candidates: ForestSettings[],
  folds: PreparedFold[],
  seed: number,
  tick?: Tick,
): GridSearch<ForestSettings> {
  return searchOnRmse(candidates, targets, folds, ({ train, held, binned }) =>
    predictBySize(candidates, 'trees', held, (settings) =>
      fitForest(binned, pickValues(targets, train), settings, seed, tick),
    ),
  );
}

export function tuneBoosting(
  targets: Float32Array,
  candidates: BoostingSettings[],
  folds: PreparedFold[],
  tick?: Tick,
): GridSearch<BoostingSettings> {
  return searchOnRmse(candidates, targets, folds, ({ train, held, binned }) =>
    predictBySize(candidates, 'rounds', held, (settings) =>
      fitBoosting(binned, pickValues(targets, train), settings, tick),
    ),
  );
}
