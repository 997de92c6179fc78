import { join } from 'node:path';
import { gridAround } from '#main/analysis/mosaic/layout';
import { discard } from '#main/formats/change-files';
import type { Work } from '#main/runtime/work';
import { placeScenes } from '#main/scenes/placement/place-scenes';
import readInfo from '#main/scenes/tasks/info';
import { InputError } from '#main/shared/input-error';
import type { FoundScene } from '#main/shared/scene';
import { chooseScenes, makeMosaic, writeMosaic } from './make-mosaic';

export interface WrittenMosaic {
  width: number;
  height: number;
  gsd: number;
  scenesUsed: number;
}

/** Places one flight's scenes and writes their mosaic. Until it is done, its finished parts lie beside `out`. */
export async function mosaicImagery(
  found: FoundScene[],
  { out, gsd }: { out: string; gsd?: number },
  work: Work,
): Promise<WrittenMosaic> {
  const folder = `${out}.parts`;
  const placed = await placeScenes(found, work.stage(0, 0.3), { resumeFolder: join(folder, 'ties') });
  const opened = await work.stage(0.3, 0.3).mapSound(placed, async (scene, subwork) => ({
    ...scene,
    info: await subwork.run(readInfo, scene.source),
  }));
  const { scenes: chosen, bands } = chooseScenes(opened);
  if (chosen.length === 0) {
    await discard(folder);
    const [{ name, placement }] = opened;
    const cause = placement && !placement.by ? placement.cause : 'it has no GPS position and no georeference';
    throw new InputError(
      `${name}: no scene has a place on the Earth, so there is no mosaic. This one has none because ${cause}.`,
    );
  }
  const others = opened.filter((scene) => !chosen.includes(scene) && scene.placement?.by !== null);
  if (others.length)
    work.warn([
      `${others.map(({ name }) => name).join(', ')}: left out of the mosaic, for lack of a place or for having other bands.`,
    ]);
  const grid = gridAround(
    chosen.map(({ info }) => info),
    gsd,
  );
  const { source, scenes } = await makeMosaic({ scenes: chosen, bands }, grid, folder, work.stage(0.3, 0.42));
  await writeMosaic(source, bands, out, work.stage(0.42, 1));
  await discard(folder);
  return { width: grid.width, height: grid.height, gsd: grid.gsd, scenesUsed: scenes.length };
}
