import { changeKernels } from '#main/kernels/change';
import { squaredNorms } from '#main/learning/gaussian';
import { smooth } from '#main/raster/smoothing';
import type { Dates } from '#main/shared/change/change';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';
import { cellMeans, type Light, matched, relit, subtract, usualAround, whitened, whiteningOf } from './light';
import { directionsOf } from './texture';

/** The planes of `SCORE_BANDS`, for a block. */
export interface Scores {
  difference: Plane;
  object: Plane;
}

/** A block of the grid, with the size sought in its pixels. */
export interface Block extends Size {
  sizePx: number;
}

/** The surroundings' difference is this quantile of their cells. Above the median, it holds at the edge of a wood too. */
const RESTLESS = 0.7;
/** The mean cosine between the dates' directions at which the texture starts to count as kept, and is wholly kept. */
const KEPT = { from: 0.15, to: 0.55 };
/** What is taken off the score where the texture is kept. */
const KEPT_DISCOUNT = 0.6;
/** What is left of the score where a card has only one view. */
const LONE_VIEW = 0.8;
/** σ of the near and the wide mean of the difference, px, and the wide one's share. */
const BLEND = { near: 1, wide: 6, share: 2 / 3 };

const sigmaOf = ({ sizePx }: Block): number => Math.max(1.5, sizePx / 5);

/** A distance, in deviations, over that of its surroundings. Woods and water differ everywhere, and so score low. */
export function standingOut(distances: Plane, block: Block): Plane {
  const scores = smooth(distances, block, sigmaOf(block));
  const usual = usualAround(cellMeans(distances, block), block, RESTLESS);
  for (let at = 0; at < scores.length; at++) scores[at] /= usual[at] + 1;
  return scores;
}

interface View {
  planes: Plane[];
  directions: Plane[];
}

/** Shade, damp and a leaning wall change the ground's values and leave its texture. An object hides it. */
function discountKeptTexture(scores: Plane, { before, after }: Dates<View>, block: Block): void {
  const [[right, down], [laterRight, laterDown]] = [before.directions, after.directions];
  const cosines = new Float32Array(scores.length);
  for (let at = 0; at < cosines.length; at++)
    cosines[at] = right[at] * laterRight[at] + down[at] * laterDown[at];
  const likeness = smooth(cosines, block, sigmaOf(block));
  for (let at = 0; at < scores.length; at++) {
    const kept = (likeness[at] - KEPT.from) / (KEPT.to - KEPT.from);
    scores[at] *= 1 - KEPT_DISCOUNT * Math.max(0, Math.min(1, kept));
  }
}

function scorePair(views: Dates<View>, light: Light, block: Block): Scores | [] {
  const { before, after } = views;
  const differences = before.planes.map((plane, channel) => subtract(plane, after.planes[channel]));
  const difference = squaredNorms(differences, whiteningOf(light));
  if (difference.every(Number.isNaN)) return [];
  for (let at = 0; at < difference.length; at++) difference[at] = Math.sqrt(difference[at]);
  const later = after.planes.map((plane, channel) => relit(plane, differences[channel], block));
  const distances = new Float32Array(difference.length);
  changeKernels.tolerantDistance(
    whitened(before.planes, light),
    whitened(later, light),
    block.width,
    block.height,
    distances,
  );
  const object = standingOut(distances, block);
  discountKeptTexture(object, views, block);
  return { difference, object };
}

/** A glint, a passing car or a leaning tree looks different only in some pairs of views. */
function inMostPairs(planes: Plane[]): Plane {
  if (planes.length === 1) return planes[0];
  const out = new Float32Array(planes[0].length);
  changeKernels.lowestThird(planes, out);
  return out;
}

/** How many of a date's views show each pixel in every channel. */
export function countViews(views: Plane[][]): Uint8Array {
  const counts = new Uint8Array(views[0][0].length);
  for (const planes of views) {
    const shown = new Uint8Array(counts.length).fill(1);
    for (const plane of planes)
      for (let at = 0; at < shown.length; at++) if (Number.isNaN(plane[at])) shown[at] = 0;
    for (let at = 0; at < shown.length; at++) counts[at] += shown[at];
  }
  return counts;
}

/** The default method, on up to three views of each date. Null where no two of them show the same ground. */
export function scoreViews(dates: Dates<Plane[][]>, light: Light, block: Block): Scores | null {
  const [earlier, later] = (['before', 'after'] as const).map((date) =>
    dates[date].map((planes) => ({
      planes: matched(planes, light.scales[date]),
      directions: directionsOf(planes, block),
    })),
  );
  const pairs = earlier.flatMap((before) =>
    later.flatMap((after) => scorePair({ before, after }, light, block)),
  );
  if (pairs.length === 0) return null;
  const object = inMostPairs(pairs.map((pair) => pair.object));
  for (const views of [dates.before, dates.after].filter(({ length }) => length > 1)) {
    const counts = countViews(views);
    for (let at = 0; at < object.length; at++) if (counts[at] === 1) object[at] *= LONE_VIEW;
  }
  const distances = inMostPairs(pairs.map((pair) => pair.difference));
  const difference = smooth(distances, block, BLEND.near);
  const wide = smooth(distances, block, BLEND.wide);
  for (let at = 0; at < wide.length; at++) difference[at] += BLEND.share * (wide[at] - difference[at]);
  return { difference, object };
}
