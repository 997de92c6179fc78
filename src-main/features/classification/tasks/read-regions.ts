import { VECTOR_FILE } from '#main/formats/vector/read-vector';
import { readRasterRegions, readVectorRegions } from '#main/raster/read-regions';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { parsing, reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { RasterInfo } from '#main/shared/raster';

export default defineTask(
  'classification/read-regions',
  async ({ path, field, scene }: { path: string; field?: string; scene: RasterInfo }, progress) =>
    VECTOR_FILE.test(path)
      ? readVectorRegions(path, field, scene)
      : readRasterRegions(path, await openSource(describeFile(path)), scene, progress),
  {
    lane: 'quick',
    memory: ({ path }) => (VECTOR_FILE.test(path) ? parsing(path) : reading(describeFile(path), 200 * MB)),
  },
);
