import { type LearnedDetector, withLikelihoods } from '#main/analysis/detection/learned-detector';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import { type Candidate, strengthOf } from '#main/shared/detection/detection';

export default defineTask(
  'detection/rank',
  async ({ detector, candidates }: { detector: LearnedDetector; candidates: Candidate[] }) =>
    withLikelihoods(detector, candidates).sort((a, b) => strengthOf(b) - strengthOf(a)),
  { lane: 'quick', memory: { working: 30 * MB } },
);
