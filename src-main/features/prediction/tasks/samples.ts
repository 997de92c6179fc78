import { groundOf } from '#main/analysis/prediction/held-out';
import { sampleScene } from '#main/analysis/prediction/samples';
import type { WindowPlan } from '#main/analysis/prediction/windows';
import { rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { VisibilitySettings } from '#main/shared/visibility/visibility';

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
      ground: groundOf(source.info),
      warnings: [...marked.warnings, ...sampled.warnings],
    };
  },
  { lane: 'long', memory: ({ scene }) => reading(scene.source, 80 * MB) },
);
