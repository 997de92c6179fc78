import { type BandData, fitBand, type LearnedKind, predictBand } from '#main/analysis/prediction/band-models';
import type { Features } from '#main/learning/features';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';

/** Gives the models, or with `held` samples only what the models make of them. */
export default defineTask(
  'prediction/fit',
  async ({ data, held }: { data: BandData; held: Features | null }, progress) => {
    const fitted = fitBand(data, progress);
    if (!held) return fitted;
    const by = (kind: LearnedKind): Float32Array => predictBand(fitted.models, kind, held);
    return {
      predictions: { svr: by('svr'), forest: by('forest'), boosting: by('boosting'), ranker: by('ranker') },
    };
  },
  { lane: 'long', memory: { working: 60 * MB } },
);
