import { growMask, rasterise } from '#main/raster/mask';
import { traceOutline } from '#main/raster/trace-outline';
import { boundsOf, boxOutline, mapOutline } from '#main/shared/outline';
import { areaOf, growWindow, intersect } from '#main/shared/window';

const inverted = ({ window, cells }) => ({ window, cells: cells.map((cell) => 1 - cell) });
const maskOf = (outline) => growMask(rasterise(outline, boundsOf(outline)), 0);

/** The ways in which people draw the same target. */
export const DRAWINGS = {
  'a box': (outline) => boxOutline(boundsOf(outline)),
  '5 px too wide': (outline) => traceOutline(growMask(maskOf(outline), 5)),
  '2 px too tight': (outline) => {
    const bounds = boundsOf(outline);
    const padded = { window: growWindow(bounds, 1), cells: new Uint8Array(areaOf(growWindow(bounds, 1))) };
    const { window, cells } = maskOf(outline);
    for (const [at, cell] of cells.entries())
      padded.cells[(Math.floor(at / window.width) + 1) * padded.window.width + (at % window.width) + 1] =
        cell;
    const outside = inverted(growMask(inverted(padded), 2));
    // Beyond the padding, nothing is inside.
    for (const at of outside.cells.keys()) {
      const x = outside.window.x + (at % outside.window.width);
      const y = outside.window.y + Math.floor(at / outside.window.width);
      if (!areaOf(intersect(bounds, { x, y, width: 1, height: 1 }))) outside.cells[at] = 0;
    }
    return traceOutline(outside);
  },
};

/** Some outlines moved to seeded places of an area, clear of each other and of `taken`. */
export function freshPatches(shapes, count, area, taken, random) {
  const patches = [];
  while (patches.length < count) {
    const shape = shapes[patches.length % shapes.length];
    const { x, y, width, height } = boundsOf(shape);
    const right = area.x + 2 + Math.floor(random() * (area.width - width - 4)) - x;
    const down = area.y + 2 + Math.floor(random() * (area.height - height - 4)) - y;
    const outline = mapOutline(shape, (point) => [point[0] + right, point[1] + down]);
    const isNear = (other) => areaOf(intersect(growWindow(boundsOf(other.outline), 4), boundsOf(outline)));
    if (![...taken, ...patches].some(isNear)) patches.push({ className: 'patch', outline });
  }
  return patches;
}
