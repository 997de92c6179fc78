import { binFeatures } from '#main/learning/binning';
import { DEFAULT_FOREST, fitForest } from '#main/learning/forest';
import { fitGaussian, type LinearMap, project } from '#main/learning/gaussian';
import { errorRate, expandGrid, gridSearch } from '#main/learning/grid-search';
import { expandSvm } from '#main/learning/polynomial-svm';
import { folds } from '#main/learning/splits';
import { fitSvc, kernelMatrix, predictSvc, type SvmKernel } from '#main/learning/svm';
import { fitNetwork } from '#main/learning/train-network';
import type { TreeModel } from '#main/learning/trees';
import type { Progress } from '#main/raster/blocks';
import type { ClassifySettings } from '#main/shared/classification/classification';
import { seededRandom } from '#main/shared/random';
import type { Classifier } from './classifier';
import { standardisation } from './features';
import { pickSamples, type Samples, thinSamples } from './samples';
import {
  classGaussians,
  maximumLikelihood,
  minimumDistance,
  regularise,
  spectralAngles,
} from './spectral-classifiers';

/** The paper's forest learns from 5,000 samples. An SVM's cost grows with their square. */
const MOST_SAMPLES = { forest: 5000, svm: 2000, svmSearch: 600, network: 20_000 };
export const CNN_HIDDEN: number[] = [8, 8];
const OBJECT_TREES = 50;

export interface Fitting {
  settings: ClassifySettings;
  /** Whether distances and angles must be taken on standardised features. */
  mixedUnits: boolean;
  /** What the readers of patches and segments standardised by, and the segments' side. */
  scaling: LinearMap;
  side: number;
}

function forestOf(samples: Samples, trees: number, seed: number, progress?: Progress): TreeModel {
  const { features, labels } = thinSamples(samples, MOST_SAMPLES.forest, seed);
  return fitForest(binFeatures(features), labels, { ...DEFAULT_FOREST, trees }, seed, progress);
}

/** A cubic C-SVC, with γ and C searched on held-out regions. */
function svmOf(samples: Samples, seed: number, progress?: Progress): Classifier {
  const scaling = standardisation(fitGaussian(samples.features));
  const scaled = (most: number): Samples => {
    const thinned = thinSamples(samples, most, seed);
    return { ...thinned, features: project(thinned.features, scaling) };
  };
  const kernelOf = (gamma: number): SvmKernel => ({
    kind: 'polynomial',
    gamma: gamma / samples.features.length,
    offset: 1,
    degree: 3,
  });
  const few = scaled(MOST_SAMPLES.svmSearch);
  const isTeachable = ({ train }: { train: Int32Array }): boolean =>
    new Set(train.map((row) => few.labels.classes[row])).size > 1;
  const splits = folds(few.regions.length, 3, seededRandom(seed, 6), {
    groups: few.regions,
    strata: few.labels.classes,
  }).filter(isTeachable);
  const candidates = expandGrid({ gamma: [1, 0.3], c: [10, 1, 100] });
  const matrices = new Map([1, 0.3].map((gamma) => [gamma, kernelMatrix(few.features, kernelOf(gamma))]));
  const { best } = gridSearch(candidates, splits, ({ train, test }, fold) => {
    progress?.(fold / (splits.length + 1));
    const held = pickSamples(few, test);
    return candidates.map(({ gamma, c }) =>
      errorRate(
        predictSvc(
          fitSvc(
            matrices.get(gamma) ?? kernelMatrix(few.features, kernelOf(gamma)),
            few.labels,
            { c },
            train,
          ),
          held.features,
        ),
        held.labels.classes,
      ),
    );
  });
  const { features, labels } = scaled(MOST_SAMPLES.svm);
  const svm = fitSvc(kernelMatrix(features, kernelOf(best.gamma)), labels, { c: best.c });
  return { kind: 'svm', scaling, svm: expandSvm(svm) ?? svm };
}

/** Fits a supervised method. `weak` lists the classes whose covariance had to be regularised. */
export function fitClassifier(
  samples: Samples,
  { settings, mixedUnits, scaling, side }: Fitting,
  progress?: Progress,
): { classifier: Classifier; weak?: number[] } {
  const { method, seed } = settings;
  if (method === 'forest')
    return { classifier: { kind: 'forest', forest: forestOf(samples, settings.trees, seed, progress) } };
  if (method === 'objects')
    return {
      classifier: {
        kind: 'objects',
        scaling,
        side,
        forest: forestOf(samples, Math.max(settings.trees, OBJECT_TREES), seed, progress),
      },
    };
  if (method === 'svm') return { classifier: svmOf(samples, seed, progress) };
  if (method === 'cnn') {
    return {
      classifier: {
        kind: 'network',
        scaling,
        network: fitNetwork(
          samples.features,
          samples.labels,
          { hidden: CNN_HIDDEN, convolutional: true, steps: 600 },
          seed,
          progress,
        ),
      },
    };
  }

  const overall = fitGaussian(samples.features);
  if (method === 'ann') {
    const { features, labels } = thinSamples(samples, MOST_SAMPLES.network, seed);
    const own = standardisation(overall);
    const network = fitNetwork(
      project(features, own),
      labels,
      { hidden: [settings.hidden], convolutional: false, steps: 1000 },
      seed,
      progress,
    );
    return { classifier: { kind: 'network', scaling: own, network } };
  }
  const classes = classGaussians(samples);
  const means = classes.map(({ mean }) => mean);
  if (method === 'md' || method === 'sam')
    return {
      classifier: (method === 'md' ? minimumDistance : spectralAngles)(
        means,
        mixedUnits ? standardisation(overall) : null,
      ),
    };
  const regular = regularise(classes, overall);
  return { classifier: maximumLikelihood(regular.classes), weak: regular.weak };
}
