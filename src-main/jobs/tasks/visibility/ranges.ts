import { rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import type { SourceDescription } from '#main/model/raster';
import type { VisibilitySettings } from '#main/model/visibility';
import { withIndices } from '#main/raster/indices';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask(
  'visibility/ranges',
  async ({ source, settings }: { source: SourceDescription; settings: VisibilitySettings }, progress) =>
    rankedBandRanges(withIndices(await openSource(source)), settings, progress),
);
