import { renderThumbnail } from '#main/raster/thumbnail';
import { defineTask } from '#main/runtime/task';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';

const SIDE = 128;

export default defineTask('scenes/thumbnail', async (source: SourceDescription) =>
  renderThumbnail(await openSource(source), SIDE),
);
