import type { SourceDescription } from '#main/model/raster';
import type { Window } from '#main/model/window';
import { bandStatistics } from '#main/raster/band-statistics';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask(
  'imagery/statistics',
  async (
    { source, bands, blocks }: { source: SourceDescription; bands: number[]; blocks: Window[] },
    progress,
  ) => bandStatistics(await openSource(source), bands, progress, blocks),
);
