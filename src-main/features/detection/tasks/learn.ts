import { type Example, heldOutExamples, learnDetector } from '#main/analysis/detection/learned-detector';
import { defineTask } from '#main/runtime/task';

export default defineTask(
  'detection/learn',
  async ({ examples, seed }: { examples: Example[]; seed: number }) => ({
    detector: learnDetector(examples, seed),
    heldOut: heldOutExamples(examples, seed),
  }),
);
