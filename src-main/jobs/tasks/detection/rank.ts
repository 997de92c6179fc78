import { type LearnedDetector, withLikelihoods } from '#main/analysis/detection/learned-detector';
import { type Candidate, strengthOf } from '#main/model/detection';
import { defineTask } from '../../task';

export default defineTask(
  'detection/rank',
  async ({ detector, candidates }: { detector: LearnedDetector; candidates: Candidate[] }) =>
    withLikelihoods(detector, candidates).sort((a, b) => strengthOf(b) - strengthOf(a)),
);
