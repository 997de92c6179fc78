import { defineTask } from '#main/runtime/task';
import { readPredictor } from '../read-predictor';

/** Fails unless the whole file is a sound model. */
export default defineTask(
  'prediction/report',
  async ({ model }: { model: string }) => (await readPredictor(model)).report,
);
