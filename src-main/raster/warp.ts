import { warpKernels } from '#main/kernels/warp';
import {
  applyHomography,
  compose,
  type Homography,
  IDENTITY,
  inCoarserPixels,
  translation,
} from '#main/shared/imagery/alignment';
import { boundsOf } from '#main/shared/outline';
import type { Plane, RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import {
  areaOf,
  growWindow,
  intersect,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';

async function readWarped(
  source: RasterSource,
  warp: Homography,
  window: Window,
  level: number,
  bands: number[],
): Promise<Plane[]> {
  const h = compose(inCoarserPixels(warp, 2 ** level), translation(window.x, window.y));
  const corners: Point[] = [
    [0, 0],
    [window.width, 0],
    [window.width, window.height],
    [0, window.height],
  ];
  const needed = intersect(
    growWindow(boundsOf([[corners.map((corner) => applyHomography(h, corner))]]), 2),
    wholeWindow(sizeAtLevel(source.info, level)),
  );
  const out = bands.map(() => new Float32Array(areaOf(window)).fill(Number.NaN));
  if (!(areaOf(needed) > 0)) return out;
  const matrix = new Float64Array(compose(translation(-needed.x, -needed.y), h));
  for (const [at, plane] of (await source.read(needed, level, bands)).entries()) {
    warpKernels.resample(plane, needed.width, needed.height, matrix, window.width, window.height, out[at]);
  }
  return out;
}

/** Each band resampled bilinearly through its own warp, onto a grid of `size`. */
export function warpedSource(
  source: RasterSource,
  warps: Homography[],
  size: Size = source.info,
): RasterSource {
  const isUnmoved = (warp: Homography): boolean =>
    size === source.info && warp.every((value, at) => value === IDENTITY[at]);
  return {
    info: { ...source.info, width: size.width, height: size.height },
    async read(window, level, bands) {
      const planes: Plane[] = [];
      for (const warp of new Set(bands.map((band) => warps[band]))) {
        const places = [...bands.keys()].filter((at) => warps[bands[at]] === warp);
        const own = places.map((at) => bands[at]);
        const read = await (isUnmoved(warp)
          ? source.read(window, level, own)
          : readWarped(source, warp, window, level, own));
        for (const [index, at] of places.entries()) planes[at] = read[index];
      }
      return planes;
    },
  };
}
