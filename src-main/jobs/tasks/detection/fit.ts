import { fitDetector } from '#main/analysis/detection/fit-detector';
import type { DetectorSettings } from '#main/model/detection';
import type { SourceDescription } from '#main/model/raster';
import { withIndices } from '#main/raster/indices';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask(
  'detection/fit',
  async (request: { source: SourceDescription; settings: DetectorSettings }, progress) => {
    const source = await openSource(request.source);
    return {
      info: source.info,
      detector: await fitDetector(withIndices(source), request.settings, progress),
    };
  },
);
