import { join } from 'node:path';
import type { AlignOptions } from '#main/analysis/imagery/align-bands';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import { measureAlignment, unalignedWarnings } from '#main/scenes/prepare-scene';
import { describeWarped } from '#main/scenes/sources/warped';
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
    const { measured, alignment } = await aboutScene(
      name,
      measureAlignment(source, settings, subwork.stage(0, 0.6)),
    );
    const path = scenes.length > 1 ? join(out, `${name}.tif`) : out;
    await writeRaster(describeWarped({ source, warps: alignment.warps }), path, {}, subwork.stage(0.6, 1));
    subwork.warn(unalignedWarnings(name, measured));
    return { name, ...measured };
  });
}
