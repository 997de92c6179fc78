import { buildTrial } from '#main/analysis/video/augment';
import { createSubtractor } from '#main/analysis/video/subtractor';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import { type Algorithm, settingsFor } from '#main/shared/video/subtractors';
import { PAPER_TRIAL, type Study } from '#main/shared/video/video-study';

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
  { lane: 'long', memory: { working: 80 * MB } },
);
