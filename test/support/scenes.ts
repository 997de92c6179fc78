import { findScenes } from '#main/formats/captures/find-scenes';
import { openMarked } from '#main/scenes/marked-input';
import { seededRandom } from '#main/shared/random';
import { sharedData } from './shared';

/** Each MUCAD capture, open, with its targets. */
export async function mucadScenes() {
  const { scenes } = await findScenes(sharedData('mucad'));
  return Promise.all(scenes.map(async (scene) => ({ ...scene, ...(await openMarked(scene)) })));
}

/** The same source with each value changed by `change(value, band, x, y)`. Full resolution only. */
export function changedSource(source, change) {
  return {
    info: source.info,
    async read(window, level, bands) {
      const planes = await source.read(window, level, bands);
      return planes.map((plane, at) =>
        plane.map((value, i) =>
          change(
            value,
            source.info.bands[bands[at]],
            window.x + (i % window.width),
            window.y + Math.floor(i / window.width),
          ),
        ),
      );
    },
  };
}

/** Synthetic grass, as functions of (x, y) for `syntheticSource`; `target(x, y)` may give other levels by band. */
export function meadow(seed, target = (_x, _y) => null) {
  const random = seededRandom(seed);
  const levels = { blue: 30, green: 70, red: 45, nir: 160, lwir: 100 };
  const light = (x, y) => 1 + 0.1 * Math.sin(x / 17 + seed) * Math.cos(y / 23);
  return Object.fromEntries(
    Object.entries(levels).map(([band, level]) => [
      band,
      (x, y) => (target(x, y)?.[band] ?? level) * light(x, y) + 12 * random(),
    ]),
  );
}
