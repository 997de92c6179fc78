import { meanOf } from '#main/learning/features';
import {
  CONTEXT_NAMES,
  type GroupReport,
  orderOf,
  type SearchBands,
  type TrainingReport,
} from '#main/shared/prediction/prediction';
import type { VisibilitySettings } from '#main/shared/visibility/visibility';
import { staticScores } from './accuracy';
import { type BandModels, contextOf } from './band-models';
import { bestKind, evaluateGroup, type JudgedFit } from './evaluate';
import type { Fit } from './fits';
import { type Experience, gatherExperience } from './novelty';
import type { TrainingSet } from './training-set';

/** All that a training run leaves, and all that a model file holds. */
export interface BandPredictor {
  report: TrainingReport;
  /** The user's own ranges, as in training. */
  ranges: VisibilitySettings['ranges'];
  experience: Experience;
  /** By the report's groups, then its bands. */
  models: BandModels[][];
}

export type KeptFit = Fit & { models: BandModels; tuning: GroupReport['tuning'][number] };

export interface FinishedRun
  extends Pick<TrainingReport, 'version' | 'seed' | 'contextBand' | 'window' | 'warnings'> {
  set: TrainingSet;
  fits: (JudgedFit | KeptFit)[];
  /** By group. */
  searches: SearchBands[];
  ranges: VisibilitySettings['ranges'];
}

export function buildPredictor({ set, fits, searches, ranges, ...run }: FinishedRun): BandPredictor {
  const { bands, scenes, samples } = set;
  const judged = fits.filter((fit) => 'predictions' in fit);
  const kept = set.groups.map((_, group) =>
    fits.filter((fit) => 'models' in fit).filter((fit) => fit.group === group),
  );
  const groups = set.groups.map(({ group, tvi }, index): GroupReport => {
    const evaluations = evaluateGroup(set, judged, index, run.seed);
    const actual = tvi.filter((values) => values !== null);
    return {
      group,
      sampleCount: actual.length,
      best: bestKind(evaluations),
      staticOrder: orderOf(staticScores(actual)).map((band) => bands[band]),
      evaluations,
      search: searches[index],
      tuning: kept[index].map(({ tuning }) => tuning),
      importance: CONTEXT_NAMES.map((_, feature) =>
        meanOf(kept[index].map(({ models }) => models.forest.importance[feature])),
      ),
    };
  });
  const stopped = kept
    .flat()
    .filter(({ models }) => !models.svr.converged)
    .map(
      ({ group, band }) =>
        `The SVR for ${bands[band]} in group ${groups[group].group} stopped at its iteration cap.`,
    );
  return {
    report: {
      ...run,
      bands,
      scenes,
      samples,
      groups,
      warnings: [...run.warnings, ...set.warnings, ...stopped],
    },
    ranges,
    experience: gatherExperience(contextOf(set.features), set.groupings[0]?.keys),
    models: kept.map((byBand) => byBand.map(({ models }) => models)),
  };
}
