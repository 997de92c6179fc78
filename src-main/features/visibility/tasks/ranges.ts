import { rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import type { SourceDescription } from '#main/shared/raster';
import type { VisibilitySettings } from '#main/shared/visibility/visibility';

export default defineTask(
  'visibility/ranges',
  async ({ source, settings }: { source: SourceDescription; settings: VisibilitySettings }, progress) =>
    rankedBandRanges(withIndices(await openSource(source)), settings, progress),
);
