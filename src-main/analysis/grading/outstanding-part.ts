import { cropPlane } from '#main/formats/planes';
import { squaredNorms, whitening } from '#main/learning/gaussian';
import {
  countPixels,
  emptyMask,
  gather,
  growMask,
  type Mask,
  pixelIndices,
  ringAround,
} from '#main/raster/mask';
import { smooth } from '#main/raster/smoothing';
import { median } from '#main/shared/median';
import type { Point } from '#main/shared/target';
import { intersect } from '#main/shared/window';
import type { Ground } from './ground';
import { FEWEST_RING_PIXELS } from './natural-patches';

/** An outline may be too tight by this much, px. */
const SLACK = 3;
/** The part begins this share of the way from the ring's median distance to the target's 90th percentile. */
const THRESHOLD = 0.35;
const PEAK_PERCENTILE = 0.9;
/** As multiples of the ring's median distance, and of the target's 90th percentile. */
const LEAST_OBJECT = 1.3;
const STRONGEST_OUTSIDE = 2;

/** The pixels in or just beside an outline that are far from its ring, over all bands. Null without enough of a ring. */
export function outstandingPart(ground: Ground, target: Mask): Mask | null {
  const zone = growMask(target, SLACK);
  const ring = ringAround(zone);
  const window = intersect(ring.window, ground.window);
  const planes = ground.planes.map((plane) => cropPlane(plane, ground.window, window));
  const onGround = (at: number): number =>
    (window.y - ground.window.y + Math.floor(at / window.width)) * ground.window.width +
    (window.x - ground.window.x + (at % window.width));
  const isFree = (at: number): boolean => ground.free[onGround(at)] === 1;

  const around = pixelIndices(ring, window).filter(isFree);
  if (around.length < FEWEST_RING_PIXELS) return null;
  const statistics = ground.statistics({
    count: around.length,
    values: planes.map((plane) => gather(plane, around)),
  });
  const distances = smooth(squaredNorms(planes, whitening(statistics)).map(Math.sqrt), window, 1);
  const inside = pixelIndices(target, window).filter((at) => ground.valid[onGround(at)] === 1);
  const usual = median(gather(distances, around));
  const within = gather(distances, inside).sort();
  const peak = within[Math.floor(PEAK_PERCENTILE * inside.length)];
  const limit = usual + THRESHOLD * (peak - usual);
  // Only an outline that is mostly object can be too tight, and what is far stronger just outside it is something else.
  const continues = (at: number): boolean => isFree(at) && distances[at] <= STRONGEST_OUTSIDE * peak;
  const mayBeTight = within[inside.length >> 1] >= Math.max(limit, usual * LEAST_OBJECT);

  const part = emptyMask(intersect(zone.window, window));
  const reachable = emptyMask(window).cells;
  for (const at of inside) reachable[at] = 1;
  const places = pixelIndices(zone, part.window);
  for (const [index, at] of pixelIndices(zone, window).entries())
    if (distances[at] >= limit && (reachable[at] || (mayBeTight && continues(at))))
      part.cells[places[index]] = 1;
  return part;
}

/** The middle of a mask's pixels, and their root mean square distance from it. */
function spreadOf({ window, cells }: Mask): { middle: Point; radius: number } {
  let count = 0;
  let sumX = 0;
  let sumY = 0;
  let squares = 0;
  for (let at = cells.indexOf(1); at >= 0; at = cells.indexOf(1, at + 1)) {
    const x = at % window.width;
    const y = Math.floor(at / window.width);
    count++;
    sumX += x;
    sumY += y;
    squares += x * x + y * y;
  }
  return {
    middle: [window.x + sumX / count, window.y + sumY / count],
    radius: Math.sqrt(squares / count - (sumX / count) ** 2 - (sumY / count) ** 2),
  };
}

const LEAST_ENCLOSED = 0.95;
/** As a share of the outline's radius. */
const MOST_OFF_CENTRE = 0.35;

/** Whether an outline was drawn loosely round its part. What stands out in natural ground mostly crosses an outline. */
export function isDrawnAround(target: Mask, part: Mask): boolean {
  const enclosed = pixelIndices(part, target.window).filter((at) => target.cells[at] === 1).length;
  const outer = spreadOf(target);
  const [x, y] = spreadOf(part).middle;
  return (
    enclosed >= LEAST_ENCLOSED * countPixels(part) &&
    Math.hypot(x - outer.middle[0], y - outer.middle[1]) <= MOST_OFF_CENTRE * outer.radius
  );
}
