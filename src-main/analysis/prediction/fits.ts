import { allRows, pickRows } from '#main/learning/features';
import type { TrainingSettings } from '#main/shared/prediction/training-settings';
import { sharesOfBest } from './accuracy';
import type { BandData, LearnedKind } from './band-models';
import { unitCount } from './held-out';
import { paperGrids } from './paper-settings';
import { groupFold, type TrainingSet } from './training-set';

/** One piece of a training run: a band's learners for a group, by their positions in the set. */
export interface Fit {
  group: number;
  band: number;
  /** The fold that it is judged on; null for the models that are kept, which learn from everything. */
  on: { trial: number; fold: number } | null;
}

/** What each learner makes of all of a fold's test rows, whether or not they hold the group's targets. */
export type FoldPredictions = Record<LearnedKind, Float32Array>;

export function listFits({ groups, bands, trials }: TrainingSet): Fit[] {
  return groups.flatMap((data, group) => {
    const places = trials.flatMap(({ folds }, trial) =>
      folds.flatMap((split, fold) => (groupFold(data, split) ? [{ trial, fold }] : [])),
    );
    return [...places, null].flatMap((on) => bands.map((_, band) => ({ group, band, on })));
  });
}

/** What a fit may learn from. It never holds a test row. */
export function dataOf(
  set: TrainingSet,
  { group, band, on }: Fit,
  { grids, seed, split }: TrainingSettings,
): BandData {
  const data = set.groups[group];
  const rows = (on ? set.trials[on.trial].folds[on.fold].train : allRows(set.samples.length)).filter(
    (row) => data.tvi[row],
  );
  const tvi = Array.from(rows, (row) => data.tvi[row] as number[]);
  const isRandom = on ? set.trials[on.trial].split === 'random' : split === 'random';
  const units = set.groupings
    .map(({ keys }) => Array.from(rows, (row) => keys[row]))
    .find((keys) => unitCount(keys) > 1);
  return {
    features: pickRows(set.features, rows),
    tvi: new Float32Array(tvi.map((values) => values[band])),
    shareOfBest: new Float32Array(tvi.map((values) => sharesOfBest(values)[band])),
    units: isRandom ? null : (units ?? null),
    grids: grids === 'paper' ? paperGrids(data.group, set.bands[band]) : grids,
    seed,
  };
}
