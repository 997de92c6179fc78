import { bandStatistics } from '#main/raster/band-statistics';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { laneOfPass, reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import type { Window } from '#main/shared/window';

export default defineTask(
  'imagery/statistics',
  async (
    { source, bands, blocks }: { source: SourceDescription; bands: number[]; blocks: Window[] },
    progress,
  ) => bandStatistics(await openSource(source), bands, progress, blocks),
  { lane: ({ source }) => laneOfPass(source), memory: ({ source }) => reading(source, 40 * MB) },
);
