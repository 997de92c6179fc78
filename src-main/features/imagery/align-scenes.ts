import { join } from 'node:path';
import type { AlignOptions } from '#main/analysis/imagery/align-bands';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import { unalignedWarnings } from '#main/scenes/register-scene';
import { describeWarped } from '#main/scenes/sources/warped';
import align from '#main/scenes/tasks/align';
import { writeRaster } from '#main/scenes/write-raster';
import type { SceneAlignment } from '#main/shared/imagery/alignment';
import type { FoundScene } from '#main/shared/scene';

export type NamedAlignment = SceneAlignment & { name: string };

/** Writes scenes with their bands in register: one to the file `out`, or several into that folder. */
export function alignScenes(
  scenes: FoundScene[],
  out: string,
  settings: AlignOptions,
  work: Work,
): Promise<NamedAlignment[]> {
  work.runner.warmUp?.();
  return work.mapSound(scenes, async ({ name, source }, subwork) => {
    const { warps, ...alignment } = await aboutScene(
      name,
      subwork.stage(0, 0.6).run(align, { source, ...settings }),
    );
    const path = scenes.length > 1 ? join(out, `${name}.tif`) : out;
    await writeRaster(describeWarped({ source, warps }), path, {}, subwork.stage(0.6, 1));
    subwork.warn(unalignedWarnings(name, alignment));
    return { name, ...alignment };
  });
}
