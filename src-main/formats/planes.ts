import { pixelKernels } from '#main/kernels/pixels';
import type { Plane } from '#main/shared/raster';
import { areaOf, intersect, type Size, sizeAtLevel, type Window } from '#main/shared/window';

/** Copies the part of `from` that lies in `to`; each plane covers its window. */
export function copyOverlap(from: Plane, fromWindow: Window, to: Plane, toWindow: Window): void {
  const { x, y, width, height } = intersect(fromWindow, toWindow);
  if (width === 0) return;
  if (width === fromWindow.width && width === toWindow.width) {
    const start = (y - fromWindow.y) * width;
    to.set(from.subarray(start, start + width * height), (y - toWindow.y) * width);
    return;
  }
  for (let row = y; row < y + height; row++) {
    const start = (row - fromWindow.y) * fromWindow.width + x - fromWindow.x;
    to.set(from.subarray(start, start + width), (row - toWindow.y) * toWindow.width + x - toWindow.x);
  }
}

/** A new plane for `window`. Where it reaches past `planeWindow`, it is invalid. */
export function cropPlane(plane: Plane, planeWindow: Window, window: Window): Plane {
  const area = areaOf(window);
  const inside = areaOf(intersect(planeWindow, window)) === area;
  if (inside && area === plane.length) return plane.slice();
  const cropped = new Float32Array(area);
  if (!inside) cropped.fill(Number.NaN);
  copyOverlap(plane, planeWindow, cropped, window);
  return cropped;
}

/** The plane at an overview level: the mean of each 2 x 2 square's valid pixels, once per level. */
export function reducePlane(plane: Plane, size: Size, levels: number): Plane {
  if (levels === 0) return plane;
  const half = sizeAtLevel(size, 1);
  const halved = new Float32Array(areaOf(half));
  pixelKernels.halve(plane, size.width, size.height, halved);
  return reducePlane(halved, half, levels - 1);
}
