import { bandsWhere, isMeasured } from '#main/shared/band';
import { InputError } from '#main/shared/input-error';
import type { RasterSource } from '#main/shared/raster';
import type { Outline, Point } from '#main/shared/target';
import { areaOf, growWindow, intersect, wholeWindow } from '#main/shared/window';
import { readBands } from './blocks';
import { emptyMask } from './mask';
import { Moments } from './moments';
import { traceOutline } from './trace-outline';

/** A region ends this far from the click, px. */
const REACH = 192;

/**
 * The pixels joined to a point that are like it: their root-mean-square difference over the bands, each in its
 * own standard deviations nearby, is at most `tolerance`.
 */
export async function growRegion(source: RasterSource, point: Point, tolerance: number): Promise<Outline> {
  const [x, y] = point.map(Math.floor);
  if (x < 0 || y < 0 || x >= source.info.width || y >= source.info.height)
    throw new InputError('Click inside the scene.');
  const window = intersect(growWindow({ x, y, width: 1, height: 1 }, REACH), wholeWindow(source.info));
  const seed = (y - window.y) * window.width + x - window.x;
  const bands = bandsWhere(source.info.bands, isMeasured);
  const squares = new Float32Array(areaOf(window));
  for await (const { plane } of readBands(source, window, 0, bands)) {
    const { deviation } = new Moments().add(plane);
    if (Number.isNaN(plane[seed])) throw new InputError('There is no data at that pixel.');
    for (let at = 0; at < squares.length; at++)
      squares[at] += ((plane[at] - plane[seed]) / (deviation || 1)) ** 2;
  }
  const mask = emptyMask(window);
  for (const waiting = [seed]; waiting.length; ) {
    const at = waiting.pop() as number;
    if (mask.cells[at] !== 0 || !(squares[at] <= bands.length * tolerance ** 2)) continue;
    mask.cells[at] = 1;
    waiting.push(at - window.width, at + window.width);
    if (at % window.width > 0) waiting.push(at - 1);
    if (at % window.width < window.width - 1) waiting.push(at + 1);
  }
  // Holes are nearly always noise.
  return traceOutline(mask).map(([outer]) => [outer]);
}
