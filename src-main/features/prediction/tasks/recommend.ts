import { groupIndex, recommend } from '#main/analysis/prediction/recommend';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { aboutScene } from '#main/scenes/about-scene';
import { openSource } from '#main/scenes/open-source';
import { laneOfPass, reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { ModelKind } from '#main/shared/prediction/prediction';
import type { SourceDescription } from '#main/shared/raster';
import { readPredictor } from '../read-predictor';

interface Request {
  name: string;
  source: SourceDescription;
  /** The model file's path. */
  model: string;
  group: string;
  kind?: ModelKind;
}

export default defineTask(
  'prediction/recommend',
  async ({ name, source, model, group, kind }: Request, progress) => {
    const predictor = await readPredictor(model);
    const index = groupIndex(predictor, group);
    return aboutScene(
      name,
      recommend(withIndices(await openSource(source)), predictor, index, kind, progress),
    );
  },
  { lane: ({ source }) => laneOfPass(source), memory: ({ source }) => reading(source, 80 * MB) },
);
