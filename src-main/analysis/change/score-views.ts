import { changeKernels } from '#main/kernels/change';
import { squaredNorms } from '#main/learning/gaussian';
import { smooth } from '#main/raster/smoothing';
import { DATES, type Dates } from '#main/shared/change/change';
import type { Plane } from '#main/shared/raster';
import type { Size } from '#main/shared/window';
import { cellMeans, type Light, matched, relit, subtract, usualAround, whitened, whiteningOf } from './light';
import type { ChangeModel } from './model';
import { discountShade } from './shade';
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
/** An edge that both dates show is expected to differ as if it were this far out, px. */
const LEAN = 1;
/** What is left of the score where a card has only one view. */
const LONE_VIEW = 0.8;
/** σ of the near and the wide mean of the difference, px, and the wide one's share. */
const BLEND = { near: 1, wide: 6, share: 2 / 3 };

const sigmaOf = ({ sizePx }: Block): number => Math.max(1.5, sizePx / 5);

/**
 * A distance, in deviations, over what is to be expected there: that of its surroundings, or `expected` if that is
 * more. Woods and water differ everywhere, and so score low.
 */
export function standingOut(distances: Plane, block: Block, expected?: Plane): Plane {
  const scores = smooth(distances, block, sigmaOf(block));
  const usual = usualAround(cellMeans(distances, block), block, RESTLESS);
  for (let at = 0; at < scores.length; at++)
    scores[at] /= 1 + (expected && expected[at] > usual[at] ? expected[at] : usual[at]);
  return scores;
}

interface View {
  /** Matched values. */
  planes: Plane[];
  whitened: Plane[];
  directions: Plane[];
  /** How fast the whitened values change from pixel to pixel, over about the size sought. */
  steepness: Plane;
}

function viewOf(planes: Plane[], light: Light, block: Block): View {
  const white = whitened(planes, light);
  const steepness = new Float32Array(planes[0].length);
  changeKernels.steepness(white, block.width, block.height, steepness);
  const directions = directionsOf(planes, block);
  return { planes, whitened: white, directions, steepness: smooth(steepness, block, sigmaOf(block)) };
}

/** The cosine between the two dates' directions, at each pixel. */
function cosinesOf({ before, after }: Dates<View>): Plane {
  const [right, down] = before.directions;
  const [laterRight, laterDown] = after.directions;
  const cosines = new Float32Array(right.length);
  for (let at = 0; at < cosines.length; at++)
    cosines[at] = right[at] * laterRight[at] + down[at] * laterDown[at];
  return cosines;
}

/** From 0 to 1: how far a mean cosine says that the texture is kept. Shade, damp and a slight lean keep it, and an object hides it. */
const keptBy = (cosine: number): number =>
  Math.max(0, Math.min(1, (cosine - KEPT.from) / (KEPT.to - KEPT.from)));

function objectScores(distances: Plane, views: Dates<View>, block: Block): Plane {
  const cosines = cosinesOf(views);
  const meanCosines = smooth(cosines, block, sigmaOf(block));
  // Here each pixel counts by its distance, or the untouched ground around a small object would vouch for it.
  for (let at = 0; at < cosines.length; at++) cosines[at] *= distances[at];
  const weighted = smooth(cosines, block, sigmaOf(block));
  const weights = smooth(distances, block, sigmaOf(block));
  const earlier = views.before.steepness;
  const later = views.after.steepness;
  // A thing that is there on both dates leans, glints and saturates differently, and the more so the starker it is.
  const expected = new Float32Array(distances.length);
  for (let at = 0; at < expected.length; at++)
    expected[at] = LEAN * keptBy(weighted[at] / weights[at] || 0) * Math.min(earlier[at], later[at]);
  const scores = standingOut(distances, block, expected);
  for (let at = 0; at < scores.length; at++) scores[at] *= 1 - KEPT_DISCOUNT * keptBy(meanCosines[at]);
  return scores;
}

function scorePair(views: Dates<View>, { light, shade }: ChangeModel, block: Block): Scores | [] {
  const { before, after } = views;
  const differences = before.planes.map((plane, channel) => subtract(plane, after.planes[channel]));
  const difference = squaredNorms(differences, whiteningOf(light));
  if (difference.every(Number.isNaN)) return [];
  for (let at = 0; at < difference.length; at++) difference[at] = Math.sqrt(difference[at]);
  const later = after.planes.map((plane, channel) => relit(plane, differences[channel], block));
  const distances = new Float32Array(difference.length);
  changeKernels.tolerantDistance(
    before.whitened,
    whitened(later, light),
    block.width,
    block.height,
    distances,
  );
  if (shade) discountShade(distances, { before: before.planes, after: later }, shade, block);
  return { difference, object: objectScores(distances, views, block) };
}

/** A glint, a passing car or a leaning tree looks different only in some pairs of views. */
function inMostPairs(planes: Plane[]): Plane {
  if (planes.length === 1) return planes[0];
  const out = new Float32Array(planes[0].length);
  changeKernels.lowestThird(planes, out);
  return out;
}

/** At the edge of what was compared, a sliver would pass for a whole thing. So a score counts as far as its place was seen. */
function discountEdge(scores: Plane, block: Block): void {
  const seen = new Float32Array(scores.length);
  for (let at = 0; at < seen.length; at++) seen[at] = Number(!Number.isNaN(scores[at]));
  const shares = smooth(seen, block, 2 * sigmaOf(block));
  for (let at = 0; at < seen.length; at++) scores[at] *= shares[at];
}

/** How many of a date's views show each pixel in every channel. */
export function countViews(views: Plane[][]): Uint8Array {
  const counts = new Uint8Array(views[0][0].length);
  for (const planes of views) {
    // A sum is invalid where any of its terms is.
    const sums = squaredNorms(planes, {
      origin: new Float64Array(planes.length),
      matrix: new Float64Array(planes.length),
    });
    for (let at = 0; at < sums.length; at++) if (sums[at] === 0) counts[at]++;
  }
  return counts;
}

/** The default method, on up to three views of each date. Null where no two of them show the same ground. */
export function scoreViews(dates: Dates<Plane[][]>, model: ChangeModel, block: Block): Scores | null {
  const { light } = model;
  const [earlier, later] = DATES.map((date) =>
    dates[date].map((planes) => viewOf(matched(planes, light.scales[date]), light, block)),
  );
  const pairs = earlier.flatMap((before) =>
    later.flatMap((after) => scorePair({ before, after }, model, block)),
  );
  if (pairs.length === 0) return null;
  const object = inMostPairs(pairs.map((pair) => pair.object));
  for (const views of [dates.before, dates.after].filter(({ length }) => length > 1)) {
    const counts = countViews(views);
    for (let at = 0; at < object.length; at++) if (counts[at] === 1) object[at] *= LONE_VIEW;
  }
  discountEdge(object, block);
  const distances = inMostPairs(pairs.map((pair) => pair.difference));
  const difference = smooth(distances, block, BLEND.near);
  const wide = smooth(distances, block, BLEND.wide);
  for (let at = 0; at < wide.length; at++) difference[at] += BLEND.share * (wide[at] - difference[at]);
  return { difference, object };
}
