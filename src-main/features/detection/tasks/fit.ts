import { fitDetector } from '#main/analysis/detection/fit-detector';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { DetectorSettings } from '#main/shared/detection/detection';
import type { SourceDescription } from '#main/shared/raster';

export default defineTask(
  'detection/fit',
  async (request: { source: SourceDescription; settings: DetectorSettings }, progress) => {
    const source = await openSource(request.source);
    return {
      info: source.info,
      detector: await fitDetector(withIndices(source), request.settings, progress),
    };
  },
  { lane: 'quick', memory: ({ source }) => reading(source, 110 * MB) },
);
