import { renderThumbnail } from '#main/raster/thumbnail';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';
import { reading } from '../source-needs';

const SIDE = 128;

export default defineTask(
  'scenes/thumbnail',
  async (source: SourceDescription) => renderThumbnail(await openSource(source), SIDE),
  { lane: 'long', memory: (source) => reading(source, 40 * MB) },
);
