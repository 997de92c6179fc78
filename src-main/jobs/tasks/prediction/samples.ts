import { footprintOf } from '#main/analysis/band-ranking/held-out';
import { sampleScene } from '#main/analysis/band-ranking/samples';
import type { WindowPlan } from '#main/analysis/band-ranking/windows';
import { rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import type { VisibilitySettings } from '#main/model/visibility';
import { withIndices } from '#main/raster/indices';
import { type MarkedInput, openMarked } from '../../marked-input';
import { defineTask } from '../../task';

interface Request {
  scene: MarkedInput;
  visibility: VisibilitySettings;
  contextBand: string;
  plan: WindowPlan;
}

export default defineTask(
  'prediction/samples',
  async ({ scene, visibility, contextBand, plan }: Request, progress) => {
    const marked = await openMarked(scene);
    const source = withIndices(marked.source);
    const ranges = await rankedBandRanges(source, visibility, (share) => progress(share / 2));
    const sampled = await sampleScene(source, marked.targets, ranges, contextBand, plan, (share) =>
      progress((1 + share) / 2),
    );
    return {
      ...sampled,
      footprint: footprintOf(source.info),
      warnings: [...marked.warnings, ...sampled.warnings],
    };
  },
);
