import type { Work } from '#main/runtime/work';
import { prepareScenes } from '#main/scenes/prepare-scene';
import { pathsOf, refuseClashes } from '#main/scenes/source-files';
import find from '#main/scenes/tasks/find';
import { InputError } from '#main/shared/input-error';
import type { FoundScene } from '#main/shared/scene';
import { type ImageryOptions, outlineChoiceOf } from './options';

/** A command's scenes as they are stored. It refuses an `--out` or `--csv` that would replace them or their labels. */
export async function findStoredImagery(
  imagery: string,
  { scene, targets, bands, out, csv, ...flags }: ImageryOptions & { out?: string; csv?: string },
  work: Work,
): Promise<FoundScene[]> {
  const { scenes, warnings } = await work.run(find, { imagery, scene, targets, bands });
  refuseClashes([out, csv], [targets, ...inputFilesOf(scenes)]);
  work.warn(warnings);
  return scenes.map((found) => ({ ...found, labelChoice: outlineChoiceOf(flags) }));
}

function prepared(
  scenes: FoundScene[],
  { asStored }: ImageryOptions,
  work: Work,
): Promise<FoundScene[]> | FoundScene[] {
  return asStored ? scenes : prepareScenes(scenes, work.observedBy({ progress() {} }));
}

/** A command's scenes, prepared as the app prepares them. */
export async function findImagery(
  imagery: string,
  options: ImageryOptions,
  work: Work,
): Promise<FoundScene[]> {
  return prepared(await findStoredImagery(imagery, options, work), options, work);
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
  const scenes = await findStoredImagery(imagery, options, work);
  if (scenes.length > 1) {
    throw new InputError(
      `${imagery}: holds ${scenes.length} scenes, and this command takes one. Choose one, as in --scene ${scenes[0].name}.`,
    );
  }
  return (await prepared(scenes, options, work))[0];
}
