import { dirname } from 'node:path';
import { PALETTE_FILE } from '#main/formats/captures/find-scenes';
import { Folders } from '#main/formats/captures/folders';
import type { SceneNames } from '#main/formats/vector/scene-names';
import { readLabels } from '#main/raster/read-labels';
import { defineTask } from '#main/runtime/task';
import { parsing } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { RasterInfo } from '#main/shared/raster';
import type { OutlineChoice } from '#main/shared/targets/outline-file';
import { areaOf } from '#main/shared/window';

/** The targets of a vector file or a mask that the user chose. */
export default defineTask(
  'targets/read',
  async ({
    path,
    scene,
    info,
    choice,
  }: {
    path: string;
    scene: SceneNames;
    info: RasterInfo;
    choice: OutlineChoice;
  }) =>
    readLabels(
      {
        ...scene,
        labelChoice: choice,
        labelsPath: path,
        palettePath: await new Folders().findAbove(dirname(path), PALETTE_FILE, 2),
      },
      info,
    ),
  {
    lane: 'long',
    memory: ({ path, info }) => ({ working: parsing(path).working + Math.min(5 * areaOf(info), 600 * MB) }),
  },
);
