import { type TrainingRequest, trainModel } from '#main/analysis/classification/train-model';
import type { SourceDescription } from '#main/model/raster';
import { withIndices } from '#main/raster/indices';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask(
  'classification/train',
  async ({ source, ...request }: TrainingRequest & { source: SourceDescription }, progress) =>
    trainModel(withIndices(await openSource(source)), request, progress),
);
