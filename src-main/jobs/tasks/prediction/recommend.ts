import { groupIndex, recommend } from '#main/analysis/band-ranking/recommend';
import type { ModelKind } from '#main/model/prediction';
import type { SourceDescription } from '#main/model/raster';
import { withIndices } from '#main/raster/indices';
import { aboutScene } from '../../about-scene';
import { openSource } from '../../open-source';
import { readPredictor } from '../../read-predictor';
import { defineTask } from '../../task';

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
);
