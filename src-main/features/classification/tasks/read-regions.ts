import { VECTOR_FILE } from '#main/formats/vector/read-vector';
import { readRasterRegions, readVectorRegions } from '#main/raster/read-regions';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { parsing, reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { RasterInfo } from '#main/shared/raster';
import type { OutlineChoice } from '#main/shared/targets/outline-file';

export default defineTask(
  'classification/read-regions',
  async ({ path, choice, scene }: { path: string; choice: OutlineChoice; scene: RasterInfo }, progress) =>
    VECTOR_FILE.test(path)
      ? readVectorRegions(path, choice, scene)
      : readRasterRegions(path, await openSource(describeFile(path)), scene, progress),
  {
    lane: 'quick',
    memory: ({ path }) => (VECTOR_FILE.test(path) ? parsing(path) : reading(describeFile(path), 200 * MB)),
  },
);
