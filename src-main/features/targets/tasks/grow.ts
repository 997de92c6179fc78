import { growRegion } from '#main/raster/grow-region';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import type { Point } from '#main/shared/target';

export default defineTask(
  'targets/grow',
  async (request: { source: SourceDescription; point: Point; tolerance: number }) =>
    growRegion(await openSource(request.source), request.point, request.tolerance),
  { lane: 'quick', memory: ({ source }) => reading(source, 60 * MB) },
);
