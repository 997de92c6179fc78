import { afterAll, describe, expect, test } from 'vitest';
import { INSTRUCTION_SETS, selectInstructionSet } from '#main/kernels/addon';
import { binFeatures } from '#main/learning/binning';
import { fitBoosting } from '#main/learning/boosting';
import { bestClasses, featuresFromRows, pickRows } from '#main/learning/features';
import { DEFAULT_FOREST, fitForest } from '#main/learning/forest';
import { errorRate, meanSquaredError } from '#main/learning/grid-search';
import { fitSvc, fitSvr, kernelMatrix, predictSvc, predictSvr } from '#main/learning/svm';
import { stagedScores, treeScores } from '#main/learning/trees';
import expected from '../../fixtures/learning/expected.json';

const train = featuresFromRows(expected.x.slice(0, expected.train));
const held = featuresFromRows(expected.x.slice(expected.train));
const y = Float32Array.from(expected.y.slice(0, expected.train));
const labels = { classes: Int32Array.from(expected.classes.slice(0, expected.train)), classCount: 4 };
const binned = binFeatures(train);
const BOOSTING = { rounds: 100, eta: 0.1, depth: 3, lambda: 2.5 };
const KERNELS = [
  { kind: 'rbf', gamma: 0.2 },
  { kind: 'polynomial', gamma: 0.2, offset: 1, degree: 3 },
  { kind: 'linear' },
] as const;
const rmse = ([predicted]: Float32Array[]) =>
  Math.sqrt(meanSquaredError(predicted, expected.y.slice(expected.train)));
const error = (scores: Float32Array[]) =>
  errorRate(bestClasses(scores), expected.classes.slice(expected.train));

afterAll(() => selectInstructionSet(INSTRUCTION_SETS[INSTRUCTION_SETS.length - 1]));

describe.each(KERNELS)('the $kind kernel', (kernel) => {
  const matrix = kernelMatrix(train, kernel);

  test('regresses as LIBSVM does', () => {
    const model = fitSvr(matrix, y, { c: 2, epsilon: 0.1, tolerance: 1e-5 });
    const predicted = predictSvr(model, held);
    expect(model.converged).toBe(true);
    for (const [i, value] of expected.svr[kernel.kind].entries())
      expect(Math.abs(predicted[i] - value)).toBeLessThan(1e-3);
  });

  test('classifies as LIBSVM does', () => {
    expect([...predictSvc(fitSvc(matrix, labels, { c: 2, tolerance: 1e-5 }), held)]).toEqual(
      expected.svc[kernel.kind],
    );
  });

  test('fits some rows of a shared matrix as it would fit them alone', () => {
    const rows = Int32Array.from({ length: 100 }, (_, i) => 3 * i);
    const alone = fitSvr(kernelMatrix(pickRows(train, rows), kernel), pickRows([y], rows)[0], {
      c: 1,
      epsilon: 0.1,
    });
    expect(fitSvr(matrix, y, { c: 1, epsilon: 0.1 }, rows)).toEqual(alone);
  });
});

test('the iteration cap flags the fit', () => {
  expect(fitSvc(kernelMatrix(train, KERNELS[0]), labels, { c: 2, maxIterations: 5 }).converged).toBe(false);
});

test('forest and boosting errors are within 5 % of scikit-learn and XGBoost', () => {
  const forest = { ...DEFAULT_FOREST, trees: 500, features: 2 };
  const all = { ...forest, features: 'all', minLeaf: 3, fraction: 0.8 } as const;
  const ratios = [
    rmse(treeScores(fitForest(binned, y, forest, 1), held)) / expected.forestRmse,
    rmse(treeScores(fitForest(binned, y, all, 1), held)) / expected.forestAllRmse,
    error(treeScores(fitForest(binned, labels, forest, 1), held)) / expected.forestError,
    rmse(treeScores(fitBoosting(binned, y, BOOSTING), held)) / expected.boostingRmse,
    error(treeScores(fitBoosting(binned, labels, BOOSTING), held)) / expected.boostingError,
  ];
  for (const ratio of ratios) expect(Math.abs(ratio - 1), `${ratios}`).toBeLessThan(0.05);
});

test('class shares sum to 1, and a smaller forest is the start of a larger', () => {
  const [ten, twenty] = [10, 20].map((trees) => fitForest(binned, labels, { ...DEFAULT_FOREST, trees }, 1));
  const shares = treeScores(ten, held);
  expect(shares.reduce((sum, plane) => sum + plane[0], 0)).toBeCloseTo(1, 5);
  expect(stagedScores(twenty, held, [10, 20])).toEqual([shares, treeScores(twenty, held)]);
});

test('an invalid pixel stays invalid, and leaves its neighbours alone', () => {
  const pixels = held.map((plane) => plane.slice(0, 3));
  pixels[4][1] = Number.NaN;
  for (const predicted of [
    predictSvr(fitSvr(kernelMatrix(train, KERNELS[0]), y, { c: 1, epsilon: 0.1 }), pixels),
    predictSvc(fitSvc(kernelMatrix(train, KERNELS[1]), labels, { c: 1 }), pixels),
    bestClasses(treeScores(fitForest(binned, labels, DEFAULT_FOREST, 1), pixels)),
  ]) {
    expect([...predicted].map(Number.isNaN)).toEqual([false, true, false]);
  }
});

test('a tree that loops or leaves its nodes is refused', () => {
  const model = fitBoosting(binned, y, { ...BOOSTING, rounds: 1 });
  for (const child of [0, -1, 1000]) {
    model.left[0] = child;
    expect(() => treeScores(model, held)).toThrow('children after their parent');
  }
});

test('every instruction set gives the same models', () => {
  const models = INSTRUCTION_SETS.map((name) => {
    selectInstructionSet(name);
    return [
      fitSvr(kernelMatrix(train, KERNELS[0]), y, { c: 1, epsilon: 0.1 }),
      fitForest(binned, labels, { ...DEFAULT_FOREST, trees: 5 }, 1),
      fitBoosting(binned, y, BOOSTING),
    ];
  });
  for (const other of models) expect(other).toEqual(models[0]);
});
