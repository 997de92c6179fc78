import {
  type Evaluation,
  MODEL_KINDS,
  type ModelKind,
  type ModelScore,
  strictest,
  top1Of,
} from '#main/shared/prediction/prediction';
import { seededRandom } from '#main/shared/random';
import { judge, relativeGain, staticScores } from './accuracy';
import type { Fit, FoldPredictions } from './fits';
import { groupFold, type TrainingSet } from './training-set';

export type JudgedFit = Fit & { predictions: FoldPredictions };

/** The scores that the models of group `by` give to the tested samples of `group`, fold after fold. */
function pooledScores(
  set: TrainingSet,
  fits: JudgedFit[],
  trial: number,
  group: number,
  by: number,
  kind: ModelKind,
): number[][] {
  return set.trials[trial].folds.flatMap((split, fold) => {
    const own = groupFold(set.groups[group], split);
    if (!own) return [];
    if (kind === 'static') {
      const scores = staticScores(Array.from(own.train, (row) => set.groups[group].tvi[row] as number[]));
      return Array.from(own.test, () => scores);
    }
    const byBand = fits.filter(
      ({ on, group: fitted }) => fitted === by && on?.trial === trial && on.fold === fold,
    );
    return Array.from(own.test, (row) => {
      const place = split.test.indexOf(row);
      return byBand.map(({ predictions }) => predictions[kind][place]);
    });
  });
}

/** Tables 5, 6 and 7 of one group, for each split that tests it. The first group is the general one. */
export function evaluateGroup(
  set: TrainingSet,
  fits: JudgedFit[],
  group: number,
  seed: number,
): Evaluation[] {
  const data = set.groups[group];
  return set.trials.flatMap(({ split, folds }, trial) => {
    const samples = folds.flatMap((fold) => [...(groupFold(data, fold)?.test ?? [])]);
    if (samples.length === 0) return [];
    const actual = samples.map((row) => data.tvi[row] as number[]);
    const units = split === 'random' ? samples : samples.map((row) => set.groupings[0].keys[row]);
    const judged = (kind: ModelKind, by: number): Omit<ModelScore, 'overStatic' | 'overGeneral'> => {
      const scores = pooledScores(set, fits, trial, group, by, kind);
      const predicted = scores.map((row) => row.map((score) => Number(score.toPrecision(7))));
      return { kind, ...judge(predicted, actual, units, seededRandom(seed, 3)), predicted };
    };
    const baseline = judged('static', group);
    const models = MODEL_KINDS.map((kind): ModelScore => {
      if (kind === 'static') return { ...baseline, overStatic: null, overGeneral: null };
      const score = judged(kind, group);
      return {
        ...score,
        overStatic: relativeGain(score.accuracy, baseline.accuracy),
        overGeneral: group === 0 ? null : relativeGain(score.accuracy, judged(kind, 0).accuracy),
      };
    });
    return [{ split, samples, actual, models }];
  });
}

/** By Top-1 on unseen ground, then by the TVI delivered. A learner has to beat the static order. */
export function bestKind(evaluations: Evaluation[]): ModelKind {
  return strictest(evaluations)
    .models.toReversed()
    .sort((a, b) => top1Of(b) - top1Of(a) || b.delivered - a.delivered)[0].kind;
}
