import { showsGround } from '#main/analysis/imagery/shows-ground';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';
import { reading } from '../source-needs';

export default defineTask(
  'scenes/shows-ground',
  async ({ source, band }: { source: SourceDescription; band: number }) =>
    showsGround(await openSource(source), band),
  { lane: 'quick', memory: ({ source }) => reading(source, 20 * MB) },
);
