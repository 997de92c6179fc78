import { rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { laneOfPass, reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import type { VisibilitySettings } from '#main/shared/visibility/visibility';

export default defineTask(
  'visibility/ranges',
  async ({ source, settings }: { source: SourceDescription; settings: VisibilitySettings }, progress) =>
    rankedBandRanges(withIndices(await openSource(source)), settings, progress),
  { lane: ({ source }) => laneOfPass(source), memory: ({ source }) => reading(source, 40 * MB) },
);
