import { histogramOf, readOverview } from '#main/raster/histogram';
import { defineTask } from '#main/runtime/task';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';

const OVERVIEW_SIDE = 512;

export default defineTask(
  'scenes/histograms',
  async (request: { source: SourceDescription; bands: number[] }) => {
    const { planes } = await readOverview(await openSource(request.source), request.bands, OVERVIEW_SIDE);
    return planes.map(histogramOf);
  },
);
