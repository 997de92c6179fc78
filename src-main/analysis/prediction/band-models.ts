import { binFeatures } from '#main/learning/binning';
import { fitBoosting } from '#main/learning/boosting';
import type { Features } from '#main/learning/features';
import { type ForestSettings, fitForest } from '#main/learning/forest';
import { expandGrid, type GridSearch } from '#main/learning/grid-search';
import { fitNormalisation, type Normalisation, normalise } from '#main/learning/normalisation';
import { folds } from '#main/learning/splits';
import { fitSvr, kernelMatrix, predictSvr, type SvmModel } from '#main/learning/svm';
import { type TreeModel, treeScores } from '#main/learning/trees';
import { prepareFolds, REGRESSION_BINS, tuneBoosting, tuneForest, tuneSvr } from '#main/learning/tuning';
import type { Progress } from '#main/raster/blocks';
import {
  CONTEXT_NAMES,
  type GridResult,
  type ModelKind,
  type PaperLearner,
} from '#main/shared/prediction/prediction';
import type { Grids } from '#main/shared/prediction/training-settings';
import { seededRandom } from '#main/shared/random';
import { FOLDS } from './held-out';

export type LearnedKind = Exclude<ModelKind, 'static'>;

/** One band's models for one target group. */
export interface BandModels {
  /** Of the context state, for the SVR. Trees split alike on any scale. */
  normalisation: Normalisation;
  svr: SvmModel;
  forest: TreeModel;
  boosting: TreeModel;
  /** Ours: from the rich context to the band's share of the best band's TVI. */
  ranker: TreeModel;
}

export interface BandData {
  /** The rich context. */
  features: Features;
  tvi: Float32Array;
  shareOfBest: Float32Array;
  /** The unit of each sample, which tuning keeps whole; null for random folds. */
  units: number[] | null;
  grids: Grids;
  seed: number;
}

const RANKER: ForestSettings = { trees: 100, minLeaf: 3, minSplit: 2, features: 'sqrt', fraction: 1 };
/** LIBSVM's 0.001 is coarse beside a TVI of 0.01. */
const SVR_TOLERANCE = 1e-4;

export function contextOf(features: Features): Features {
  return features.slice(0, CONTEXT_NAMES.length);
}

/** Tunes each learner by five-fold grid search on RMSE, then fits it on all the samples given. */
export function fitBand(
  { features, tvi, shareOfBest, units, grids, seed }: BandData,
  progress: Progress,
): { models: BandModels; tuning: Record<PaperLearner, GridResult> } {
  const context = contextOf(features);
  const normalisation = fitNormalisation(context);
  const z = normalise(context, normalisation);
  const inner = prepareFolds(
    z,
    folds(tvi.length, FOLDS, seededRandom(seed, 2), { groups: units ?? undefined }),
  );
  const matrix = kernelMatrix(z, { kind: 'rbf', gamma: 1 / z.length });
  const candidates = {
    svr: expandGrid(grids.svr),
    forest: expandGrid(grids.forest),
    boosting: expandGrid(grids.boosting),
  };

  const svr = tuneSvr(
    matrix,
    tvi,
    candidates.svr.map((settings) => ({ ...settings, tolerance: SVR_TOLERANCE })),
    inner,
    () => progress(0),
  );
  const forest = tuneForest(tvi, candidates.forest, inner, seed, () => progress(0.2));
  const boosting = tuneBoosting(tvi, candidates.boosting, inner, () => progress(0.5));
  const binned = binFeatures(context, REGRESSION_BINS);
  const tuningOf = (learner: PaperLearner, { losses }: GridSearch<unknown>): GridResult => ({
    candidates: candidates[learner],
    rmse: losses,
    chosen: Math.max(0, losses.indexOf(Math.min(...losses))),
  });
  return {
    models: {
      normalisation,
      svr: fitSvr(matrix, tvi, svr.best),
      forest: fitForest(binned, tvi, forest.best, seed),
      boosting: fitBoosting(binned, tvi, boosting.best),
      ranker: fitForest(binFeatures(features, REGRESSION_BINS), shareOfBest, RANKER, seed),
    },
    tuning: {
      svr: tuningOf('svr', svr),
      forest: tuningOf('forest', forest),
      boosting: tuningOf('boosting', boosting),
    },
  };
}

export function predictBand(models: BandModels, kind: LearnedKind, features: Features): Float32Array {
  if (kind === 'svr') return predictSvr(models.svr, normalise(contextOf(features), models.normalisation));
  return treeScores(models[kind], kind === 'ranker' ? features : contextOf(features))[0];
}
