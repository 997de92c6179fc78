import type { Work } from '#main/runtime/work';
import { pathsOf, refuseClashes } from '#main/scenes/source-files';
import find from '#main/scenes/tasks/find';
import { InputError } from '#main/shared/input-error';
import type { FoundScene } from '#main/shared/scene';
import type { ImageryOptions } from './options';

/** A command's scenes. It refuses an `--out` or `--csv` that would replace them or their labels. */
export async function findImagery(
  imagery: string,
  { scene, targets, bands, out, csv }: ImageryOptions & { out?: string; csv?: string },
  work: Work,
): Promise<FoundScene[]> {
  const { scenes, warnings } = await work.run(find, { imagery, scene, targets, bands });
  refuseClashes([out, csv], [targets, ...inputFilesOf(scenes)]);
  work.warn(warnings);
  return scenes;
}

export function inputFilesOf(scenes: FoundScene[]): string[] {
  return scenes.flatMap(({ source, labelsPath, palettePath }) =>
    [...pathsOf(source), labelsPath ?? [], palettePath ?? []].flat(),
  );
}

/** The scene of a command that takes one. */
export async function findOneScene(
  imagery: string,
  options: ImageryOptions,
  work: Work,
): Promise<FoundScene> {
  const scenes = await findImagery(imagery, options, work);
  if (scenes.length > 1) {
    throw new InputError(
      `${imagery}: holds ${scenes.length} scenes, and this command takes one. Choose one, as in --scene ${scenes[0].name}.`,
    );
  }
  return scenes[0];
}
