import { histogramOf, readOverview } from '#main/raster/histogram';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import { type SourceDescription, TILE_SIDE } from '#main/shared/raster';
import { openSource } from '../open-source';
import { reading } from '../source-needs';

const OVERVIEW_SIDE = 512;

export default defineTask(
  'scenes/histograms',
  async (request: { source: SourceDescription; bands: number[] }) => {
    const { planes } = await readOverview(await openSource(request.source), request.bands, OVERVIEW_SIDE);
    return planes.map(histogramOf);
  },
  { lane: 'quick', memory: ({ source }) => reading(source, 30 * MB, TILE_SIDE ** 2) },
);
