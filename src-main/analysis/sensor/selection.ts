import { type ClassLabels, type Features, pickLabels, pickRows } from '#main/learning/features';
import { type Gaussian, variances } from '#main/learning/gaussian';
import { errorRate } from '#main/learning/grid-search';
import { folds, shuffled } from '#main/learning/splits';
import { InputError } from '#main/shared/input-error';
import { seededRandom } from '#main/shared/random';
import type { DesignSettings, SelectionMethod } from '#main/shared/sensor/sensor';
import { tviOf } from '../visibility/measure-visibility';
import { type ClassifierSetting, predictFold } from './classifiers';
import { chooseGreedily, equidistant, mayAdd, type Rules, spreadEvenly } from './constraints';
import {
  classStatistics,
  discriminance,
  inPriorityOrder,
  Separation,
  selectByMahalanobis,
  selectExhaustively,
  selectUncorrelated,
} from './separation';

/** Everything that choosing and judging channels needs. */
export interface DesignProblem {
  responses: Features;
  labels: ClassLabels;
  groups: number[] | null;
  rules: Rules;
  /** The classes to expose, for the TVI criterion. */
  targets: number[];
  classifier: DesignSettings['classifier'];
  seed: number;
}

const SEARCH_SETTINGS: Record<DesignSettings['classifier'], ClassifierSetting> = {
  svm: { kind: 'rbf', gamma: 1, c: 100 },
  forest: { kind: 'forest', minLeaf: 1 },
};
const SEARCH_SAMPLES = 400;
const SHORTLIST = 6;
/** Among dozens of tries, a smaller fall in the error rate is chance, and does not carry over to unseen spectra. */
const LEAST_GAIN = 0.015;

/**
 * Starts from the better of the Mahalanobis and the equidistant channels, and tries to replace each in turn.
 * The classifier judges on folds of the training rows.
 */
function selectByClassifier(
  problem: DesignProblem,
  rows: Int32Array,
  start: Separation,
  tick: (share: number) => void,
): number[] {
  const { responses, rules, seed } = problem;
  const random = seededRandom(seed, 4);
  const sample = Int32Array.from(shuffled([...rows], random).slice(0, SEARCH_SAMPLES)).sort();
  const features = pickRows(responses, sample);
  const labels = pickLabels(problem.labels, sample);
  const groups = problem.groups ? Array.from(sample, (row) => problem.groups?.[row] ?? 0) : undefined;
  const splits = [0, 1]
    .flatMap(() => folds(sample.length, 4, random, { strata: labels.classes, groups }))
    .filter(({ train }) => train.length > 0);
  const errorOf = (channels: number[]): number =>
    splits.reduce((sum, split) => {
      const [{ classes }] = predictFold(
        channels.map((channel) => features[channel]),
        labels,
        split,
        [SEARCH_SETTINGS[problem.classifier]],
        seed,
      );
      return sum + errorRate(classes, pickLabels(labels, split.test).classes) / splits.length;
    }, 0);

  const first = selectByMahalanobis(start, rules);
  let best = { channels: first, error: errorOf(first) };
  const even = equidistant(responses.length, rules.count);
  if (rules.required.length === 0 && even.every((filter, at) => mayAdd(rules, even.slice(0, at), filter))) {
    const error = errorOf(even);
    if (error < best.error) best = { channels: even, error };
  }
  for (let slot = rules.count - 1; slot >= rules.required.length; slot--) {
    tick(1 - slot / rules.count);
    const others = best.channels.toSpliced(slot, 1);
    const known = start.withAll(others);
    const allowed = [...rules.costs.keys()].filter(
      (filter) => filter !== best.channels[slot] && mayAdd(rules, others, filter),
    );
    // The most promising of each part of the spectrum, since neighbouring filters say much the same.
    const parts = Math.min(allowed.length, Math.max(SHORTLIST, Math.round(60 / rules.count)));
    for (let part = 0; part < parts; part++) {
      const [filter] = allowed
        .slice((part * allowed.length) / parts, ((part + 1) * allowed.length) / parts)
        .sort((a, b) => known.scoreWith(b) - known.scoreWith(a));
      const channels = others.toSpliced(slot, 0, filter);
      const error = errorOf(channels);
      if (error < best.error - LEAST_GAIN) best = { channels, error };
    }
  }
  return inPriorityOrder(start, rules, best.channels);
}

/** Each pair of a target and a background should have one channel that exposes it; the sum of their best TVIs is raised. */
function selectByTvi(classes: (Gaussian | null)[], { targets, rules, responses }: DesignProblem): number[] {
  const [exposed, grounds] = [true, false].map((isTarget) =>
    classes.filter((own, label): own is Gaussian => own !== null && targets.includes(label) === isTarget),
  );
  if (targets.length === 0 || targets.length === classes.length)
    throw new InputError('The TVI criterion needs some classes as targets, and the others as backgrounds.');
  const tvis = responses.map((values, filter) => {
    // TVI needs values in 0..1, which counts and temperatures are not.
    const [low, high] = values.reduce(
      ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
      [Infinity, -Infinity],
    );
    const span = high > 1.5 ? high - low || 1 : 1;
    const spreadOf = (own: Gaussian): { mean: number; deviation: number } => ({
      mean: own.mean[filter] / span,
      deviation: Math.sqrt(variances(own)[filter]) / span,
    });
    return exposed.flatMap((target) =>
      grounds.map((ground) => tviOf(spreadOf(target), spreadOf(ground)) ?? 0),
    );
  });
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  return chooseGreedily(rules, (chosen, allowed) =>
    // Once every pair has its best channel, a filter's own TVI decides.
    allowed.map((filter) =>
      sum(
        tvis[filter].map(
          (tvi, pair) => Math.max(tvi, ...chosen.map((channel) => tvis[channel][pair])) + 1e-6 * tvi,
        ),
      ),
    ),
  );
}

/** Channels, most important first, chosen from some rows alone. */
export function selectChannels(
  problem: DesignProblem,
  method: SelectionMethod,
  rows: Int32Array,
  tick: (share: number) => void = () => {},
): number[] {
  const { rules } = problem;
  const byLabel = classStatistics(problem.responses, problem.labels, rows);
  const classes = byLabel.filter((own) => own !== null);
  switch (method) {
    case 'cdisc': {
      const cDisc = discriminance(classes);
      return chooseGreedily(rules, (_, allowed) => allowed.map((filter) => cDisc[filter]));
    }
    case 'paper':
    case 'cosine':
      return selectUncorrelated(classes, rules, method === 'paper' ? 'covariance' : 'cosine');
    case 'mahalanobis':
      return selectByMahalanobis(Separation.of(classes), rules);
    case 'even':
      return inPriorityOrder(Separation.of(classes), rules, spreadEvenly(rules));
    case 'exhaustive':
      return selectExhaustively(Separation.of(classes), rules);
    case 'classifier':
      return selectByClassifier(problem, rows, Separation.of(classes), tick);
    case 'tvi':
      return selectByTvi(byLabel, problem);
  }
}
