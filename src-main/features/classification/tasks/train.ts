import { type ClassifierRequest, trainModel } from '#main/analysis/classification/train-model';
import { type Excerpt, withExcerpts } from '#main/raster/excerpts';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';

interface Request extends ClassifierRequest {
  source: SourceDescription;
  excerpts: Excerpt[];
}

export default defineTask(
  'classification/train',
  async ({ source, excerpts, ...request }: Request, progress) =>
    trainModel(withIndices(withExcerpts(await openSource(source), excerpts)), request, progress),
  { lane: 'long', memory: ({ source }) => reading(source, 200 * MB) },
);
