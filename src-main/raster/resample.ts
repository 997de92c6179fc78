import type { Plane, RasterSource } from '#main/shared/raster';
import { intersect, type Size, sizeAtLevel, type Window, wholeWindow } from '#main/shared/window';
import { readPadded } from './blocks';

/** The plane whose pixel (x, y) is `plane` at (columns[x], rows[y]). */
function pick(plane: Plane, planeWindow: Window, columns: number[], rows: number[]): Plane {
  const picked = new Float32Array(columns.length * rows.length);
  const width = columns.length;
  for (let y = 0, at = 0; y < rows.length; y++, at += width) {
    const start = (rows[y] - planeWindow.y) * planeWindow.width - planeWindow.x;
    if (rows[y] === rows[y - 1]) picked.copyWithin(at, at - width, at);
    else for (let x = 0; x < width; x++) picked[at + x] = plane[start + columns[x]];
  }
  return picked;
}

const sequence = (length: number, valueAt: (index: number) => number): number[] =>
  Array.from({ length }, (_, index) => valueAt(index));

/** The source with each level taken from every other pixel of the one before, so that no class is invented. */
export function byNearest(source: RasterSource): RasterSource {
  return {
    info: source.info,
    async read(window, level, bands) {
      if (level === 0) return source.read(window, level, bands);
      const doubled = {
        x: 2 * window.x,
        y: 2 * window.y,
        width: 2 * window.width,
        height: 2 * window.height,
      };
      const fine = intersect(doubled, wholeWindow(sizeAtLevel(source.info, level - 1)));
      const columns = sequence(window.width, (x) => fine.x + 2 * x);
      const rows = sequence(window.height, (y) => fine.y + 2 * y);
      return (await source.read(fine, level - 1, bands)).map((plane) => pick(plane, fine, columns, rows));
    },
  };
}

/** Where a grid's pixel corner (x, y) lies in a source's pixels: (left + x·across, top + y·down). */
export interface GridFit {
  left: number;
  top: number;
  across: number;
  down: number;
}

/** The source on a finer grid, by nearest neighbour, so that its values stay as they were measured. */
export function onGrid(
  source: RasterSource,
  { width, height }: Size,
  { left, top, across, down }: GridFit,
): RasterSource {
  return {
    info: { ...source.info, width, height },
    async read(window, level, bands) {
      const columns = sequence(window.width, (x) =>
        Math.floor(left / 2 ** level + (window.x + x + 0.5) * across),
      );
      const rows = sequence(window.height, (y) => Math.floor(top / 2 ** level + (window.y + y + 0.5) * down));
      const reach = {
        x: columns[0],
        y: rows[0],
        width: columns[window.width - 1] + 1 - columns[0],
        height: rows[window.height - 1] + 1 - rows[0],
      };
      return (await readPadded(source, reach, level, bands)).map((plane) =>
        pick(plane, reach, columns, rows),
      );
    },
  };
}
