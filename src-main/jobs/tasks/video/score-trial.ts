import { scoreTrial } from '#main/analysis/motion/fitness';
import type { TrialPlan, Weighting } from '#main/model/video-study';
import { defineTask } from '../../task';
import { openSearchTrial, openTrial } from '../../video/trials';

interface Request {
  plan: TrialPlan;
  settings: Parameters<typeof scoreTrial>[1];
  weighting: Weighting;
  /** Given during a search, where a quick estimate serves. Without it the score is exact. */
  toBeat?: number;
}

export default defineTask(
  'video/score-trial',
  async ({ plan, settings, weighting, toBeat }: Request, progress) => {
    progress(0);
    const trial = await (toBeat === undefined ? openTrial(plan) : openSearchTrial(plan, settings.method));
    return scoreTrial(trial, settings, { weighting, seed: plan.seed, toBeat });
  },
);
