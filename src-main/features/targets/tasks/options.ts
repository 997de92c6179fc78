import { VECTOR_FILE } from '#main/formats/vector/read-vector';
import type { SceneNames } from '#main/formats/vector/scene-names';
import { outlineOptions } from '#main/raster/outline-choice';
import { readOutlineOptions } from '#main/raster/read-features';
import { defineTask } from '#main/runtime/task';
import { parsing } from '#main/scenes/source-needs';
import type { RasterInfo } from '#main/shared/raster';

/** The layers and attributes of a file that the user chose. A mask has none. */
export default defineTask(
  'targets/options',
  async ({ path, scene, info }: { path: string; scene: SceneNames; info: RasterInfo }) =>
    VECTOR_FILE.test(path) ? readOutlineOptions(path, info, scene) : outlineOptions([]),
  { lane: 'quick', memory: ({ path }) => (VECTOR_FILE.test(path) ? parsing(path) : { working: 0 }) },
);
