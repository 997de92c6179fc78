import type { SourceDescription } from '#main/model/raster';
import type { Point } from '#main/model/target';
import { growRegion } from '#main/raster/grow-region';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask(
  'marking/grow',
  async (request: { source: SourceDescription; point: Point; tolerance: number }) =>
    growRegion(await openSource(request.source), request.point, request.tolerance),
);
