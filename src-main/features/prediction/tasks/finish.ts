import { buildPredictor, type FinishedRun } from '#main/analysis/prediction/band-predictor';
import { encodePredictor } from '#main/analysis/prediction/model-file';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'prediction/finish',
  async (run: FinishedRun) => {
    const predictor = buildPredictor(run);
    return { report: predictor.report, file: encodePredictor(predictor) };
  },
  { lane: 'long', memory: { working: 100 * MB } },
);
