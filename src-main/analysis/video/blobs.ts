import { motionKernels } from '#main/kernels/motion';
import { regionKernels } from '#main/kernels/regions';
import { connectRuns, type Run } from '#main/raster/connected-regions';
import { intersect, type Size, type Window, wholeWindow } from '#main/shared/window';

/** Foreground is joined through touching cells of this side, px, which closes the gaps in a thin airframe. */
const CELL = 4;
/** More than this in one frame is a jolt or a change of light. The largest are kept. */
const MAX_BLOBS = 300;

/** Gives the boxes around a response's groups of at least `leastPixels` above a threshold, largest first. */
export function blobFinder(
  size: Size,
): (response: Uint8Array, threshold: number, leastPixels: number) => Window[] {
  const columns = Math.ceil(size.width / CELL);
  const rows = Math.ceil(size.height / CELL);
  const counts = new Uint8Array(columns * rows);
  const occupied = new Uint8Array(columns * rows);
  const packed = new Int32Array(4 * rows * Math.ceil(columns / 2));

  function measure(runs: Run[]): { box: Window; pixels: number } {
    let left = columns;
    let right = 0;
    let pixels = 0;
    for (const { y, start, end } of runs) {
      left = Math.min(left, start);
      right = Math.max(right, end);
      for (let x = start; x < end; x++) pixels += counts[y * columns + x];
    }
    const top = runs[0].y;
    const bottom = runs[runs.length - 1].y + 1;
    const box = {
      x: CELL * left,
      y: CELL * top,
      width: CELL * (right - left),
      height: CELL * (bottom - top),
    };
    return { box, pixels };
  }

  return (response, threshold, leastPixels) => {
    motionKernels.countCells(response, size.width, size.height, threshold, CELL, counts, occupied);
    const runs: Run[] = [];
    const count = regionKernels.colourRuns(occupied, columns, rows, 1, packed);
    for (let at = 0; at < 4 * count; at += 4)
      runs.push({ y: packed[at], start: packed[at + 1], end: packed[at + 2], label: 1 });
    return connectRuns(runs)
      .map(measure)
      .filter(({ pixels }) => pixels >= leastPixels)
      .sort((a, b) => b.pixels - a.pixels)
      .slice(0, MAX_BLOBS)
      .map(({ box }) => intersect(box, wholeWindow(size)));
  };
}
