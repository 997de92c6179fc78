import { type MovedTarget, plainTvi } from '#main/analysis/visibility/plain-tvi';
import type { BandRanges } from '#main/analysis/visibility/ranked-bands';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';

interface Request {
  source: SourceDescription;
  targets: TargetShape[];
  moved: MovedTarget[];
  ranges: BandRanges;
}

export default defineTask(
  'visibility/plain',
  async ({ source, targets, moved, ranges }: Request, progress) =>
    plainTvi(withIndices(await openSource(source)), targets, moved, ranges, progress),
  { lane: 'long', memory: ({ source }) => reading(source, 60 * MB) },
);
