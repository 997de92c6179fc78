import { buildPredictor, type FinishedRun } from '#main/analysis/prediction/band-predictor';
import { encodePredictor } from '#main/analysis/prediction/model-file';
import { defineTask } from '#main/runtime/task';

export default defineTask('prediction/finish', async (run: FinishedRun) => {
  const predictor = buildPredictor(run);
  return { report: predictor.report, file: encodePredictor(predictor) };
});
