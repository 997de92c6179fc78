import { changeKernels } from '#main/kernels/change';
import { newPlanes, project } from '#main/learning/gaussian';
import { Moments } from '#main/raster/moments';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';

/** All channels as one picture, in which each has the same spread. */
export function greyOf(planes: Plane[]): Plane {
  const moments = planes.map((plane) => new Moments().add(plane));
  const origin = Float64Array.from(moments, ({ mean }) => mean || 0);
  const matrix = Float64Array.from(moments, ({ deviation }) => (deviation > 0 ? 1 / deviation : 0));
  return project(planes, { origin, matrix })[0];
}

/** Which way the picture brightens at each pixel, as a unit vector. Neither gain nor shade changes it. */
export function directionsOf(planes: Plane[], { width, height }: Size): Plane[] {
  const directions = newPlanes(2, width * height);
  changeKernels.directions(greyOf(planes), width, height, directions);
  return directions;
}

export function localQuantile(plane: Plane, { width, height }: Size, radius: number, share: number): Plane {
  const out = new Float32Array(plane.length);
  changeKernels.localQuantile(plane, width, height, radius, share, out);
  return out;
}
