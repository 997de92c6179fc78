import type { Labels } from '#main/raster/label-mask';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { RasterInfo } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import { openMarked } from '../marked-input';
import { reading } from '../source-needs';

export default defineTask(
  'scenes/labels',
  async (scene: FoundScene): Promise<Labels & { info: RasterInfo }> => {
    const { source, ...labels } = await openMarked(scene);
    return { ...labels, info: source.info };
  },
  { lane: 'quick', memory: ({ source }) => reading(source, 20 * MB) },
);
