import type { SourceDescription } from '#main/model/raster';
import { renderThumbnail } from '#main/raster/thumbnail';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

const SIDE = 128;

export default defineTask('layers/thumbnail', async (source: SourceDescription) =>
  renderThumbnail(await openSource(source), SIDE),
);
