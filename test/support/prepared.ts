import { findScenes } from '#main/formats/captures/find-scenes';
import { inlineRunner } from '#main/runtime/task';
import { UNOBSERVED, Work } from '#main/runtime/work';
import { openSource } from '#main/scenes/open-source';
import { prepareScenes } from '#main/scenes/prepare-scene';
import { wholeWindow } from '#main/shared/window';

/** The scenes of some imagery as they are analysed, each with `at(band, x, y)` for its pixels. */
export async function prepared(imagery, options = {}) {
  const { scenes: found, warnings } = await findScenes(imagery, options);
  const work = new Work(inlineRunner, { ...UNOBSERVED, warn: (text) => warnings.push(text) });
  const scenes = [];
  for (const scene of await prepareScenes(found, work, options)) {
    const opened = await openSource(scene.source);
    const { info } = opened;
    const planes = await opened.read(wholeWindow(info), 0, [...info.bands.keys()]);
    const planeOf = (name) => planes[info.bands.findIndex((band) => band.name === name)];
    scenes.push({ ...scene, opened, info, planeOf, at: (name, x, y) => planeOf(name)[y * info.width + x] });
  }
  return { scenes, warnings: [...new Set(warnings)] };
}

/** The mean of |prepared − truth| over the middle of a band. */
export function meanError({ at, info }, band, truthAt) {
  const errors = [];
  for (let y = info.height >> 2; y < 0.75 * info.height; y += 3)
    for (let x = info.width >> 2; x < 0.75 * info.width; x += 3)
      errors.push(Math.abs(at(band, x, y) - truthAt(x, y)));
  return errors.reduce((sum, error) => sum + error) / errors.length;
}
