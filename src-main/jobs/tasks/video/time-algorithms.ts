import { buildTrial } from '#main/analysis/motion/augment';
import { createSubtractor } from '#main/analysis/motion/subtractor';
import { type Algorithm, settingsFor } from '#main/model/subtractors';
import { PAPER_TRIAL, type Study } from '#main/model/video-study';
import { defineTask } from '../../task';

const FRAMES = 200;

/** The paper's Table 3: default parameters, frames of 300 x 300 in memory, one thread. */
export default defineTask(
  'video/time-algorithms',
  async (
    { algorithms, seed }: { algorithms: Algorithm[]; seed: number },
    progress,
  ): Promise<Study['timings']> => {
    const trial = buildTrial({ ...PAPER_TRIAL, frames: FRAMES, background: null, seed }, null);
    return algorithms.map((algorithm, index) => {
      progress(index / algorithms.length);
      const subtract = createSubtractor(settingsFor(algorithm), trial, seed);
      const start = performance.now();
      for (const frame of trial.frames) subtract(frame);
      const msPerFrame = (performance.now() - start) / FRAMES;
      return { algorithm, msPerFrame, msPerMegapixel: (1e6 * msPerFrame) / trial.pixels };
    });
  },
);
