import type { Point } from '#main/shared/target';
import type { Window } from '#main/shared/window';

/** The points at which the mosaic's kernels are told where a window's pixels lie, row by row. (0, 0) is a corner. */
export function meshNodes({ x, y, width, height }: Window, step: number): Point[] {
  const columns = Math.floor((width - 1) / step) + 2;
  const rows = Math.floor((height - 1) / step) + 2;
  const nodes: Point[] = [];
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++)
      nodes.push([x + 0.5 + column * step, y + 0.5 + row * step]);
  return nodes;
}

/** Points as the kernels take them: a plane of x and one of y, from the centre of the first pixel of `window`. */
export function nodePlanes(points: Point[], window: Window): Float32Array[] {
  const across = new Float32Array(points.length);
  const down = new Float32Array(points.length);
  for (let at = 0; at < points.length; at++) {
    across[at] = points[at][0] - window.x - 0.5;
    down[at] = points[at][1] - window.y - 0.5;
  }
  return [across, down];
}
