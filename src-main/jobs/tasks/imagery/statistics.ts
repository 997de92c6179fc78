import { bandsWhere } from '#main/model/band';
import type { SourceDescription } from '#main/model/raster';
import { bandStatistics } from '#main/raster/band-statistics';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask('imagery/statistics', async (description: SourceDescription, progress) => {
  const source = await openSource(description);
  const { bands, ...grid } = source.info;
  const reported = bandsWhere(bands, (band) => band.role !== 'colour');
  const statistics = await bandStatistics(source, reported, progress);
  return { ...grid, bands: reported.map((band, index) => ({ ...bands[band], ...statistics[index] })) };
});
