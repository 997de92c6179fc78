import { type ClassifierRequest, trainModel } from '#main/analysis/classification/train-model';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';

export default defineTask(
  'classification/train',
  async ({ source, ...request }: ClassifierRequest & { source: SourceDescription }, progress) =>
    trainModel(withIndices(await openSource(source)), request, progress),
  { lane: 'long', memory: ({ source }) => reading(source, 200 * MB) },
);
