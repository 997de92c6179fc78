import type { SourceDescription } from '#main/model/raster';
import { histogramOf, readOverview } from '#main/raster/histogram';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

const OVERVIEW_SIDE = 512;

export default defineTask(
  'layers/histograms',
  async (request: { source: SourceDescription; bands: number[] }) => {
    const { planes } = await readOverview(await openSource(request.source), request.bands, OVERVIEW_SIDE);
    return planes.map(histogramOf);
  },
);
