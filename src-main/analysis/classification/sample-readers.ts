import type { Features } from '#main/learning/features';
import { type LinearMap, project } from '#main/learning/gaussian';
import { readPadded } from '#main/raster/blocks';
import { gather } from '#main/raster/mask';
import type { RasterSource } from '#main/shared/raster';
import { alignOutward, growWindow, type Window } from '#main/shared/window';
import { fillForConvolution } from './decisions';
import type { SampleReader } from './samples';
import { SEGMENT_REACH, segment } from './segments';

const readAll = (source: RasterSource, window: Window): Promise<Features> =>
  readPadded(source, window, 0, [...source.info.bands.keys()]);

/** The same pixels, counted in a larger window. */
function within(pixels: Int32Array, window: Window, around: Window): Int32Array {
  return pixels.map(
    (at) =>
      (Math.floor(at / window.width) + window.y - around.y) * around.width +
      (at % window.width) +
      window.x -
      around.x,
  );
}

export function pixelReader(source: RasterSource): SampleReader {
  return async (window, pixels) => {
    const planes = await readAll(source, window);
    const valid = pixels.filter((at) => planes.every((plane) => !Number.isNaN(plane[at])));
    return planes.map((plane) => gather(plane, valid));
  };
}

/** Standardised patches of `side` px, prepared as the map's own pixels will be. */
export function patchReader(
  source: RasterSource,
  scaling: LinearMap,
  side: number,
  pool: number,
): SampleReader {
  return async (window, pixels) => {
    const around = growWindow(window, (side >> 1) + pool);
    const planes = project(await readAll(source, around), scaling);
    const validity = fillForConvolution(planes, around, { pool });
    const middles = within(pixels, window, around).filter((at) => !Number.isNaN(validity[at]));
    const indices = Int32Array.from({ length: middles.length * side * side }, (_, at) => {
      const cell = at % (side * side);
      return (
        middles[(at - cell) / (side * side)] +
        (Math.floor(cell / side) - (side >> 1)) * around.width +
        (cell % side) -
        (side >> 1)
      );
    });
    return planes.map((plane) => gather(plane, indices));
  };
}

/** The features of the segment that each pixel lies in. */
export function segmentReader(source: RasterSource, scaling: LinearMap, side: number): SampleReader {
  return async (window, pixels) => {
    const around = alignOutward(growWindow(window, SEGMENT_REACH * side), side);
    const { labels, features } = segment(project(await readAll(source, around), scaling), around, side);
    const segments = new Int32Array(
      gather(labels, within(pixels, window, around)).filter((label) => !Number.isNaN(label)),
    );
    return features.map((plane) => gather(plane, segments));
  };
}
