import { VECTOR_FILE } from '#main/formats/vector/read-vector';
import type { RasterInfo } from '#main/model/raster';
import { readRasterRegions, readVectorRegions } from '#main/raster/read-regions';
import { openSource } from '../../open-source';
import { describeFile } from '../../source-files';
import { defineTask } from '../../task';

export default defineTask(
  'classification/read-regions',
  async ({ path, field, scene }: { path: string; field?: string; scene: RasterInfo }, progress) =>
    VECTOR_FILE.test(path)
      ? readVectorRegions(path, field, scene)
      : readRasterRegions(path, await openSource(describeFile(path)), scene, progress),
);
