import { regionKernels } from '#main/kernels/regions';
import { statisticsKernels } from '#main/kernels/statistics';
import { boundsOf, crossingsAt } from '#main/shared/outline';
import type { Plane } from '#main/shared/raster';
import type { Outline } from '#main/shared/target';
import { areaOf, growWindow, intersect, type Window } from '#main/shared/window';

/** A set of pixels: `cells` covers `window` row by row, with 1 for a member. */
export interface Mask {
  window: Window;
  cells: Uint8Array;
}

export function emptyMask(window: Window): Mask {
  return { window, cells: new Uint8Array(areaOf(window)) };
}

/** Sets the cells whose centres lie inside the outline. */
export function fillOutline({ window, cells }: Mask, outline: Outline, value: number): void {
  for (const polygon of outline) {
    const rows = intersect(boundsOf([polygon]), window);
    for (let y = rows.y; rows.width > 0 && y < rows.y + rows.height; y++) {
      const crossings = crossingsAt(polygon, y + 0.5);
      const cellAt = (x: number): number =>
        (y - window.y) * window.width + Math.max(0, Math.min(window.width, Math.ceil(x - 0.5) - window.x));
      for (let i = 1; i < crossings.length; i += 2)
        cells.fill(value, cellAt(crossings[i - 1]), cellAt(crossings[i]));
    }
  }
}

/** The outline's pixels, as far as they lie within `limit`. */
export function rasterise(outline: Outline, limit: Window): Mask {
  const mask = emptyMask(intersect(boundsOf(outline), limit));
  fillOutline(mask, outline, 1);
  return mask;
}

export function countPixels({ cells }: Mask): number {
  let count = 0;
  for (let i = 0; i < cells.length; i++) count += cells[i];
  return count;
}

/** Where the mask's pixels are in a plane that covers `window`. Pixels outside it are left out. */
export function pixelIndices(mask: Mask, window: Window): Int32Array {
  const { x, y, width, height } = intersect(mask.window, window);
  const indices = new Int32Array(width * height);
  let count = 0;
  for (let row = y; row < y + height; row++) {
    const from = (row - mask.window.y) * mask.window.width + x - mask.window.x;
    const to = (row - window.y) * window.width + x - window.x;
    for (let column = 0; column < width; column++)
      if (mask.cells[from + column]) indices[count++] = to + column;
  }
  return indices.subarray(0, count);
}

export function gather(plane: Plane, indices: Int32Array): Plane {
  const picked = new Float32Array(indices.length);
  statisticsKernels.gather(plane, indices, picked);
  return picked;
}

/** Pixels next to a target mix it with its ground, so the ring starts this far out, px. */
const RING_GAP = 2;
const MIN_RING_WIDTH = 8;

/** The pixels whose distance from a region is over `from` and at most `to`, px. They may lie past the scene. */
function atDistances(region: Mask, from: number, to: number): Mask {
  const found = emptyMask(growWindow(region.window, Math.ceil(to)));
  for (const index of pixelIndices(region, found.window)) found.cells[index] = 1;
  const squared = new Float32Array(found.cells.length);
  regionKernels.squaredDistances(found.cells, found.window.width, found.window.height, squared);
  const least = from * Math.abs(from);
  for (let i = 0; i < squared.length; i++)
    found.cells[i] = squared[i] > least && squared[i] <= to * to ? 1 : 0;
  return found;
}

/** A region and the pixels within `reach` of it, px. */
export function growMask(region: Mask, reach: number): Mask {
  return atDistances(region, -1, reach);
}

/** The ground around a region: from 2 px outside it, max(8, √area) px wide. It may reach past the scene. */
export function ringAround(region: Mask): Mask {
  return atDistances(region, RING_GAP, RING_GAP + Math.max(MIN_RING_WIDTH, Math.sqrt(countPixels(region))));
}
