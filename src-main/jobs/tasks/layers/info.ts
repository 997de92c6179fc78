import type { SourceDescription } from '#main/model/raster';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask(
  'layers/info',
  async (source: SourceDescription) => (await openSource(source)).info,
);
