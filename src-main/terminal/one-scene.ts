import { isLarge } from '#main/formats/raster-limits';
import { Work } from '#main/runtime/work';
import readInfo from '#main/scenes/tasks/info';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import type { ImageryOptions } from './options';
import { findImagery, inline } from './run-command';

/** `share` as it is for a small scene, and on the threads of `whole` for a large one. */
export function sizedFor(info: RasterInfo, subwork: Work, whole: Work): Work {
  return isLarge(info) ? new Work(whole.runner, subwork.observer, subwork.signal) : subwork;
}

/** The scene of a command that writes one file, and the work to run it with: on threads only if it is large. */
export async function findOneScene(
  imagery: string,
  options: ImageryOptions,
  work: Work,
): Promise<{ scene: FoundScene; info: RasterInfo; sized: Work }> {
  const scenes = await findImagery(imagery, options, work);
  if (scenes.length > 1) {
    throw new InputError(
      `${imagery}: holds ${scenes.length} scenes, and this command takes one. Choose one, as in --scene ${scenes[0].name}.`,
    );
  }
  const info = await inline(work).run(readInfo, scenes[0].source);
  return { scene: scenes[0], info, sized: sizedFor(info, inline(work), work) };
}
