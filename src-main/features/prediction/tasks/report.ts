import { defineTask } from '#main/runtime/task';
import { parsing } from '#main/scenes/source-needs';
import { readPredictor } from '../read-predictor';

/** Fails unless the whole file is a sound model. */
export default defineTask(
  'prediction/report',
  async ({ model }: { model: string }) => (await readPredictor(model)).report,
  { lane: 'quick', memory: ({ model }) => parsing(model) },
);
