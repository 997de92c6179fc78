import { defineTask } from '#main/runtime/task';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';

export default defineTask(
  'scenes/info',
  async (source: SourceDescription) => (await openSource(source)).info,
);
