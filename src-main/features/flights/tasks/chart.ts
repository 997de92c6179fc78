import { chartOf } from '#main/analysis/mosaic/chart';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { RasterInfo } from '#main/shared/raster';

export default defineTask('flights/chart', async (captures: RasterInfo[]) => chartOf(captures), {
  lane: 'quick',
  memory: (captures) => ({ working: 16 * MB + 0.02 * MB * captures.length }),
});
