import type { GeoTransform } from './raster';
import type { Point } from './target';

export function applyTransform(t: GeoTransform, [x, y]: Point): Point {
  return [t[0] + x * t[1] + y * t[2], t[3] + x * t[4] + y * t[5]];
}

/** The pixel at a place. The origin is taken off first, which keeps pixel corners whole. */
export function invertTransform(t: GeoTransform, [east, north]: Point): Point {
  const x = east - t[0];
  const y = north - t[3];
  const determinant = t[1] * t[5] - t[2] * t[4];
  return [(x * t[5] - y * t[2]) / determinant, (y * t[1] - x * t[4]) / determinant];
}
