import { homeFolder } from '#main/home-folder';
import type { Work } from '#main/runtime/work';
import { readKnownPanels } from '#main/scenes/preparation/known-panels';
import { asStored, prepareScenes } from '#main/scenes/prepare-scene';
import { pathsOf, refuseClashes } from '#main/scenes/source-files';
import { warmUpFor } from '#main/scenes/source-needs';
import find from '#main/scenes/tasks/find';
import { InputError } from '#main/shared/input-error';
import type { FoundScene, PreparedScene } from '#main/shared/scene';
import { type ImageryOptions, outlineChoiceOf } from './options';
import { placeImagery } from './place-imagery';

/** More than this will need threads, which can start while a sample of them is checked. */
const MANY_SCENES = 16;

/** A command's scenes as they are stored. It refuses an `--out` or `--csv` that would replace them or their labels. */
export async function findStoredImagery(
  imagery: string,
  { scene, targets, bands, out, csv, ...flags }: ImageryOptions & { out?: string; csv?: string },
  work: Work,
): Promise<FoundScene[]> {
  const { scenes, warnings, leftOut } = await work.run(find, { imagery, scene, targets, bands });
  if (scenes.length > MANY_SCENES) work.runner.warmUp?.();
  work.leaveOut(leftOut);
  refuseClashes([out, csv], [targets, ...inputFilesOf(scenes)]);
  work.warn(warnings);
  return scenes.map((found) => ({ ...found, labelChoice: outlineChoiceOf(flags) }));
}

async function prepared(
  imagery: string,
  scenes: FoundScene[],
  options: ImageryOptions,
  work: Work,
): Promise<PreparedScene[]> {
  if (options.asStored) return scenes.map(asStored);
  const { scene, bands, light, albedo } = options;
  // One capture is prepared as it would be among the rest, with their panel and their offsets.
  const card = scene === undefined ? scenes : (await work.run(find, { imagery, bands })).scenes;
  const lighting = { light, albedos: albedo, knownPanels: readKnownPanels(homeFolder()) };
  return prepareScenes(scenes, work.observedBy({ progress() {} }), { card, ...lighting });
}

/** Labels may be in longitude and latitude. Without any, only a command that gives positions pays for placing. */
async function placedIfLabelled<Scene extends FoundScene>(
  scenes: Scene[],
  imagery: string,
  options: ImageryOptions,
  work: Work,
): Promise<Scene[]> {
  return scenes.some(({ labelsPath }) => labelsPath)
    ? placeImagery(scenes, imagery, options, work.stage(0, 0))
    : scenes;
}

/** A command's scenes, prepared as the app prepares them, with the shots of panels. */
export async function findWithPanels(
  imagery: string,
  options: ImageryOptions,
  work: Work,
): Promise<PreparedScene[]> {
  const scenes = await prepared(imagery, await findStoredImagery(imagery, options, work), options, work);
  return placedIfLabelled(scenes, imagery, options, work);
}

/** The same without those shots, unless they are labelled, or are all that was asked for. */
export async function findImagery(
  imagery: string,
  options: ImageryOptions,
  work: Work,
): Promise<PreparedScene[]> {
  const scenes = await findWithPanels(imagery, options, work);
  const shots = scenes.filter(({ preparation, labelsPath }) => preparation.panel && !labelsPath);
  if (shots.length === scenes.length) return scenes;
  work.warn(shots.map(({ name }) => `${name}: a shot of a calibration panel, and left out.`));
  return scenes.filter((scene) => !shots.includes(scene));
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
): Promise<PreparedScene> {
  const scenes = await findStoredImagery(imagery, options, work);
  if (scenes.length > 1) {
    throw new InputError(
      `${imagery}: holds ${scenes.length} scenes, and this command takes one. Choose one, as in --scene ${scenes[0].name}.`,
    );
  }
  await warmUpFor(scenes[0].source, work);
  return (await placedIfLabelled(await prepared(imagery, scenes, options, work), imagery, options, work))[0];
}
