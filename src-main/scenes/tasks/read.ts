import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import { InputError } from '#main/shared/input-error';
import { type SourceDescription, TILE_SIDE } from '#main/shared/raster';
import { areaOf, intersect, sizeAtLevel, type Window, wholeWindow } from '#main/shared/window';
import { openSource } from '../open-source';
import { reading } from '../source-needs';

interface Request {
  source: SourceDescription;
  window: Window;
  level: number;
  /** All of them, where null. */
  bands: number[] | null;
}

/** The part of a window that lies in the scene, as one plane after another. */
export default defineTask(
  'scenes/read',
  async ({ source: description, window, level, bands }: Request) => {
    const source = await openSource(description);
    const inside = intersect(window, wholeWindow(sizeAtLevel(source.info, level)));
    const wanted = bands ?? [...source.info.bands.keys()];
    if (areaOf(inside) === 0 || wanted.some((band) => band >= source.info.bands.length)) {
      throw new InputError('The layer has no such place or band.');
    }
    const values = new Float32Array(areaOf(inside) * wanted.length);
    for (const [index, plane] of (await source.read(inside, level, wanted)).entries())
      values.set(plane, index * plane.length);
    return values;
  },
  { lane: 'quick', memory: ({ source }) => reading(source, 30 * MB, TILE_SIDE ** 2) },
);
