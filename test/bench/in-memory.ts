import { cropPlane } from '#main/formats/planes';
import { wholeWindow } from '#main/shared/window';
import { mucadScenes } from '../support/scenes';

/** A MUCAD capture, decoded beforehand as a peer's array is. */
export async function decodedCapture(name) {
  const { source, targets } = (await mucadScenes()).find((scene) => scene.name === name);
  const whole = wholeWindow(source.info);
  const planes = await source.read(whole, 0, [...source.info.bands.keys()]);
  // Readers own the planes that they are given, so each gets a copy.
  const copyOf = (plane, window) => {
    const part = cropPlane(plane, whole, window);
    return part === plane ? plane.slice() : part;
  };
  const read = async (window, _level, bands) => bands.map((band) => copyOf(planes[band], window));
  return { source: { info: source.info, read }, targets };
}
