import { buildPredictor, type FinishedRun } from '#main/analysis/band-ranking/band-predictor';
import { encodePredictor } from '#main/analysis/band-ranking/model-file';
import { defineTask } from '../../task';

export default defineTask('prediction/finish', async (run: FinishedRun) => {
  const predictor = buildPredictor(run);
  return { report: predictor.report, file: encodePredictor(predictor) };
});
