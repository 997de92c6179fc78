import { keypointKernels } from '#main/kernels/keypoints';
import { applyHomography, type Homography } from '#main/shared/imagery/alignment';
import { seededRandom } from '#main/shared/random';
import type { Point } from '#main/shared/target';
import { fitHomography, fitSimilarity, missOf, type PointPair } from './fit-transform';
import { DESCRIPTOR_BYTES, findKeypoints, type Keypoints, type SizedPlane } from './keypoints';

/** A spot that two pictures share. */
export interface Match extends PointPair {
  /** Its position among the keypoints of each. */
  fromIndex: number;
  toIndex: number;
}

/** How two pictures overlap. Places are in px, with (0, 0) at the corner of the first pixel, as outlines are. */
export interface Overlap {
  /** From the first picture to the second, for the plane in which most matches lie: as a rule, the ground. */
  transform: Homography;
  /** The matches in that plane. */
  matches: Match[];
  /** Sound matches above or below it, as on trees, roofs and slopes. */
  offPlane: Match[];
  /** The root mean square of what the transform misses `matches` by, px. */
  errorPx: number;
}

/** Most pairs that overlap show it in this many keypoints, at a ninth of the cost of all. */
const FIRST_FEW = 500;
/** A match must differ by less than this share of what the runner-up does. Rows of crops fail here, as they should. */
const DISTINCT = 0.85;
/** Two descriptors that differ by more than this show different things. */
const MOST_DIFFERENCE = 2600;
/** Shares of the picture's longer side: what a similarity and a homography may miss by, and the reach of parallax. */
const ROUGH = 0.025;
const CLOSE = 0.004;
const PARALLAX = 0.06;
const LEAST_SEEDS = 6;
const LEAST_MATCHES = 15;
/** Pictures whose scales differ by more than this are not compared. */
const MOST_ZOOM = 4;
const MOST_TRIALS = 1500;

const pointOf = ({ points }: Keypoints, at: number): Point => [points[2 * at], points[2 * at + 1]];

function firstOf(keypoints: Keypoints, count: number): Keypoints {
  return {
    ...keypoints,
    points: keypoints.points.subarray(0, 2 * count),
    descriptors: keypoints.descriptors.subarray(0, DESCRIPTOR_BYTES * count),
  };
}

/** Keypoints that look alike, one to one, and within `reach` of where those of `a` are expected in `b`. */
function lookAlikes(a: Keypoints, b: Keypoints, expected: Float32Array, reach: number): Match[] {
  const found = new Int32Array((3 * expected.length) / 2);
  keypointKernels.findAlike(a.descriptors, expected, b.descriptors, b.points, reach, found);
  const suitors = new Map<number, number>();
  for (let at = 0; at < found.length; at += 3) {
    const difference = found[at + 1];
    if (found[at] < 0 || difference > MOST_DIFFERENCE || difference >= DISTINCT * found[at + 2]) continue;
    const rival = suitors.get(found[at]);
    if (rival === undefined || difference < found[rival + 1]) suitors.set(found[at], at);
  }
  return Array.from(suitors, ([toIndex, at]) => ({
    from: pointOf(a, at / 3),
    to: pointOf(b, toIndex),
    fromIndex: at / 3,
    toIndex,
  }));
}

const within = (matches: Match[], h: Homography, tolerance: number): Match[] =>
  matches.filter((match) => missOf(h, match) < tolerance);

/** The most matches that one similarity explains, by RANSAC. */
function consensus(matches: Match[], tolerance: number): Match[] {
  const random = seededRandom(matches.length);
  const pick = (): Match => matches[Math.floor(random() * matches.length)];
  let best: Match[] = [];
  // Until a better pair would have been drawn 999 times in 1,000.
  for (let trial = 0; trial < Math.min(MOST_TRIALS, 20 + 7 * (matches.length / best.length) ** 2); trial++) {
    const h = fitSimilarity([pick(), pick()]);
    if (!(Math.abs(Math.log(Math.hypot(h[0], h[1]))) < Math.log(MOST_ZOOM))) continue;
    const agreeing = within(matches, h, tolerance);
    if (agreeing.length > best.length) best = agreeing;
  }
  return best;
}

/** Fits again and again to the matches that lie ever nearer, each tolerance being a share of `side`. */
function tighten(start: Homography, matches: Match[], tolerances: number[], side: number): Homography | null {
  let h: Homography | null = start;
  for (const tolerance of tolerances) {
    const near = within(matches, h, tolerance * side);
    if (near.length < LEAST_SEEDS) return null;
    h = near.length < LEAST_MATCHES ? fitSimilarity(near) : fitHomography(near, side);
    if (!h) return null;
  }
  return h;
}

/** The matches that the transform misses in the same way as it does some of their neighbours. */
function movingTogether(matches: Match[], h: Homography, side: number): Match[] {
  const misses = matches.map(({ from, to }) => {
    const [x, y] = applyHomography(h, from);
    return { x, y, right: to[0] - x, down: to[1] - y };
  });
  return matches.filter((_, at) => {
    const own = misses[at];
    let alike = 0;
    for (const other of misses) {
      const apart = Math.abs(other.x - own.x) + Math.abs(other.y - own.y);
      const unlike = Math.abs(other.right - own.right) + Math.abs(other.down - own.down);
      if (apart < 2 * PARALLAX * side && unlike < 2 * CLOSE * side && ++alike > 3) return true;
    }
    return false;
  });
}

/** The overlap that the first `count` keypoints of each suggest, if all the keypoints then bear it out. */
function overlapFrom(a: Keypoints, b: Keypoints, count: number): Overlap | null {
  const side = Math.max(b.width, b.height);
  const few = firstOf(a, count);
  const seeds = lookAlikes(few, firstOf(b, count), few.points, Infinity);
  if (seeds.length < LEAST_SEEDS) return null;
  const agreeing = consensus(seeds, ROUGH * side);
  const rough =
    agreeing.length >= LEAST_SEEDS && tighten(fitSimilarity(agreeing), seeds, [ROUGH, ROUGH], side);
  if (!rough) return null;

  const expected = new Float32Array(a.points.length);
  for (let at = 0; at < expected.length / 2; at++)
    expected.set(applyHomography(rough, pointOf(a, at)), 2 * at);
  const guided = lookAlikes(a, b, expected, PARALLAX * side);
  const transform = tighten(rough, guided, [ROUGH, ROUGH / 2, 2 * CLOSE, CLOSE, CLOSE], side);
  if (!transform) return null;
  const matches = within(guided, transform, CLOSE * side);
  if (matches.length < LEAST_MATCHES) return null;
  const others = guided.filter((match) => missOf(transform, match) >= CLOSE * side);
  const squares = matches.reduce((sum, match) => sum + missOf(transform, match) ** 2, 0);
  return {
    transform,
    matches,
    offPlane: movingTogether(others, transform, side),
    errorPx: Math.sqrt(squares / matches.length),
  };
}

/** How two pictures overlap, at any rotation and with no first guess. Null if they show no common ground. */
export function matchKeypoints(a: Keypoints, b: Keypoints): Overlap | null {
  const all = Math.max(a.points.length, b.points.length) / 2;
  return overlapFrom(a, b, FIRST_FEW) ?? (all > FIRST_FEW ? overlapFrom(a, b, all) : null);
}

/** The same from one band of each. To match a picture with several, find its keypoints once. */
export function matchPictures(a: SizedPlane, b: SizedPlane): Overlap | null {
  return matchKeypoints(findKeypoints(a), findKeypoints(b));
}
