import { scoreTrial } from '#main/analysis/video/fitness';
import { defineTask } from '#main/runtime/task';
import type { TrialPlan, Weighting } from '#main/shared/video/video-study';
import { openSearchTrial, openTrial, trialMemory } from '../trials';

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
  { lane: 'long', memory: ({ plan }) => trialMemory(plan) },
);
