import type { Plane } from '#main/shared/raster';
import { blocksOf, type Window } from '#main/shared/window';

const CELL = { width: 32, height: 32 };

/** The parts of a block that have no data, as runs of cells that are judged by their middles. The plane covers `around`. */
export function blanksIn(plane: Plane, around: Window, block: Window): Window[] {
  const runs: Window[] = [];
  for (const cell of blocksOf(block, CELL)) {
    const x = cell.x + (cell.width >> 1) - around.x;
    const y = cell.y + (cell.height >> 1) - around.y;
    if (!Number.isNaN(plane[y * around.width + x])) continue;
    const last = runs.at(-1);
    if (last?.y === cell.y && last.x + last.width === cell.x) last.width += cell.width;
    else runs.push(cell);
  }
  return runs;
}
