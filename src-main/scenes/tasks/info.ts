import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';

export default defineTask(
  'scenes/info',
  async (source: SourceDescription) => (await openSource(source)).info,
  { lane: 'quick', memory: { working: 16 * MB } },
);
