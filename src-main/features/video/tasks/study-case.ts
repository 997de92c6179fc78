import { defineTask, inlineRunner } from '#main/runtime/task';
import { UNOBSERVED, Work } from '#main/runtime/work';
import type { Algorithm } from '#main/shared/video/subtractors';
import {
  EXTRA_NOISE,
  type StoppingRule,
  type StudyCase,
  type TrialPlan,
  type Weighting,
} from '#main/shared/video/video-study';
import { trialMemory } from '../trials';
import { tuneOnTrial } from '../tune';
import scoreOnTrial from './score-trial';

interface Request {
  algorithm: Algorithm;
  repeat: number;
  plan: TrialPlan;
  weighting: Weighting;
  stop: StoppingRule;
}

/** Tunes one algorithm at one noise level, and tests the result with more noise. */
export default defineTask(
  'video/study-case',
  async ({ algorithm, repeat, plan, weighting, stop }: Request, progress): Promise<StudyCase> => {
    const work = new Work(inlineRunner, { ...UNOBSERVED, progress });
    const { settings } = await tuneOnTrial({ algorithm, stop }, plan, weighting, work);
    const fitness: number[] = [];
    for (const extra of EXTRA_NOISE) {
      const noisier = { ...plan, noise: plan.noise + extra };
      fitness.push(
        (await scoreOnTrial.run({ plan: noisier, settings, weighting }, () => progress(1))).score.fitness,
      );
    }
    return { algorithm, noise: plan.noise, repeat, settings, fitness };
  },
  { lane: 'long', memory: ({ plan }) => trialMemory(plan) },
);
