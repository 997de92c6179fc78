import { emptyMask, fillOutline } from '#main/raster/mask';
import { traceOutline } from '#main/raster/trace-outline';
import { median } from '#main/shared/median';
import { mapOutline, signedArea } from '#main/shared/outline';
import type { Outline, Point } from '#main/shared/target';
import { coarser, type Size, wholeWindow } from '#main/shared/window';
import { indexOfPlaces } from '../placement/pairs';
import type { Footprint } from './layout';

/** Gaps are sought in cells, of which a capture is about this many wide, and the flight at most this many. */
const CELLS = { perCapture: 24, perFlight: 800 };
const LEAST_CELLS = 3;
/** Cameras count within this many widths of a capture. */
const REACH = 2.5;
/** A spot is within the flight unless the cameras leave more than this of its horizon empty. */
const OPEN = (190 * Math.PI) / 180;

/** The ground amid a flight's cameras that none of them saw, in the pixels of its grid. */
export function gapsIn(footprints: Footprint[], grid: Size): Outline {
  const side = median(footprints.map(({ edge }) => Math.sqrt(Math.abs(signedArea(edge)))));
  const cell = Math.max(side / CELLS.perCapture, Math.max(grid.width, grid.height) / CELLS.perFlight);
  const mask = emptyMask(coarser(wholeWindow(grid), cell));
  mask.cells.fill(1);
  for (const { edge } of footprints)
    fillOutline(
      mask,
      mapOutline([[edge]], ([x, y]) => [x / cell, y / cell]),
      0,
    );
  const cameras = indexOfPlaces(footprints.map(({ nadir }) => nadir));
  function isAmid([x, y]: Point): boolean {
    const bearings = cameras
      .search(x - REACH * side, y - REACH * side, x + REACH * side, y + REACH * side)
      .map((at) => Math.atan2(footprints[at].nadir[1] - y, footprints[at].nadir[0] - x))
      .sort((a, b) => a - b);
    return (
      bearings.length > 1 &&
      bearings.every((bearing, at) => (bearings[at + 1] ?? bearings[0] + 2 * Math.PI) - bearing < OPEN)
    );
  }
  const { width } = mask.window;
  for (const [at, isBare] of mask.cells.entries())
    if (isBare && !isAmid([((at % width) + 0.5) * cell, (Math.floor(at / width) + 0.5) * cell]))
      mask.cells[at] = 0;
  const gaps = traceOutline(mask).filter(([ring]) => signedArea(ring) >= LEAST_CELLS);
  return mapOutline(gaps, ([x, y]) => [x * cell, y * cell]);
}
