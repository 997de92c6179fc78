import { type ClassLabels, meanOf } from '#main/learning/features';
import type { Split } from '#main/learning/splits';
import type { Accuracy, Contender } from '#main/shared/sensor/sensor';
import type { Prediction } from './classifiers';

function shareRight({ classes }: Prediction, { test }: Split, labels: ClassLabels): number {
  return test.filter((row, at) => labels.classes[row] === classes[at]).length / test.length;
}

/** From a prediction for each fold. */
export function foldAccuracy(predictions: Prediction[], splits: Split[], labels: ClassLabels): Accuracy {
  const shares = predictions.map((prediction, fold) => shareRight(prediction, splits[fold], labels));
  const mean = meanOf(shares);
  const byClass = Array.from({ length: labels.classCount }, (): number[] => []);
  for (const [fold, { test }] of splits.entries()) {
    for (const [at, row] of test.entries())
      byClass[labels.classes[row]].push(Number(predictions[fold].classes[at] === labels.classes[row]));
  }
  return {
    mean,
    spread: Math.sqrt(meanOf(shares.map((share) => (share - mean) ** 2))),
    balanced: meanOf(byClass.filter((hits) => hits.length > 0).map(meanOf)),
    capped: predictions.some(({ capped }) => capped),
  };
}

/** For each fold, the setting that did best on the other folds, so that no fold's own answers choose for it. */
export function settingPerFold(byFold: Prediction[][], splits: Split[], labels: ClassLabels): number[] {
  const shares = byFold.map((predictions, fold) =>
    predictions.map((prediction) => shareRight(prediction, splits[fold], labels)),
  );
  return splits.map((_, fold) => {
    const totals = shares[0].map((_, setting) =>
      shares.reduce((sum, own, other) => sum + (other === fold ? 0 : own[setting]), 0),
    );
    return totals.indexOf(Math.max(...totals));
  });
}

/** From predictions by fold and then by setting. */
export function contenderOf(
  label: string,
  byFold: Prediction[][],
  splits: Split[],
  labels: ClassLabels,
): Contender {
  const chosen = settingPerFold(byFold, splits, labels);
  return {
    label,
    accuracy: foldAccuracy(
      byFold.map((predictions, fold) => predictions[chosen[fold]]),
      splits,
      labels,
    ),
    bySetting: byFold[0].map((_, setting) =>
      foldAccuracy(
        byFold.map((predictions) => predictions[setting]),
        splits,
        labels,
      ),
    ),
  };
}

/** The fewest channels whose accuracy is within one standard error of the best. */
export function fewestEnough(curve: Accuracy[], foldCount: number): number {
  const best = curve.reduce((top, other) => (other.mean > top.mean ? other : top));
  return 1 + curve.findIndex(({ mean }) => mean >= best.mean - best.spread / Math.sqrt(foldCount));
}
