import { type Example, heldOutExamples, learnDetector } from '#main/analysis/detection/learned-detector';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'detection/learn',
  async ({ examples, seed }: { examples: Example[]; seed: number }) => ({
    detector: learnDetector(examples, seed),
    heldOut: heldOutExamples(examples, seed),
  }),
  { lane: 'long', memory: { working: 60 * MB } },
);
