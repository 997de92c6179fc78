import { encodePredictor } from '#main/analysis/prediction/model-file';
import { defineTask } from '#main/runtime/task';
import { parsing } from '#main/scenes/source-needs';
import type { OptimisedIndex } from '#main/shared/prediction/prediction';
import { readPredictor } from '../read-predictor';

export default defineTask(
  'prediction/with-indices',
  async ({ model, indices }: { model: string; indices: OptimisedIndex[] }) => {
    const predictor = await readPredictor(model);
    return encodePredictor({ ...predictor, report: { ...predictor.report, indices } });
  },
  { lane: 'long', memory: ({ model }) => parsing(model) },
);
