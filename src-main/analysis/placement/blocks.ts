import type { Progress } from '#main/raster/blocks';
import type { Lens } from '#main/shared/flights/lens';
import {
  borderOf,
  flatGround,
  type Ground,
  heightAt,
  heightOf,
  type Placement,
  type Pose,
  sightOf,
} from '#main/shared/flights/placement';
import { groupBy } from '#main/shared/group-by';
import { median } from '#main/shared/median';
import { quantile } from '#main/shared/quantile';
import type { Point } from '#main/shared/target';
import { type Adjusted, adjust, SLOPE_SIGMA, TILT_SIGMAS } from './adjust';
import { DisjointSets } from './disjoint-sets';
import { firstFit, type RoughPose } from './first-fit';
import type { Link } from './links';
import { sweepOrder } from './pairs';
import { halfDiagonalOf, type Shot } from './shots';
import { Terrain } from './terrain';
import { trustIn } from './track-equations';
import type { Track } from './tracks';

/** A placement, but for what all of a flight's have alike. */
export type Fitted = Omit<Placement, 'origin' | 'band'>;

/** Shots that links join into one piece, by their positions in the flight. */
export interface Block {
  fitted: Map<number, Fitted>;
  terrain: Terrain;
}

/** The radius that holds nine in ten of errors that have this scatter along each axis. */
export const RADIUS_90 = 2.15;
/** A shot with fewer sightings that fit is not held by them. */
const LEAST_SIGHTINGS = 10;
/** A point's height is known only if it was seen from places this share of the flight's height apart. */
const LEAST_BASELINE = 0.05;
/** The fixes must give a block's scale and yaw at least this well. A camera that hovered or stood gives neither. */
const WORST_GAUGE = 0.12;

/** What all fixes of a flight are off by together, which no picture can show: nine times in ten, m. */
export const driftOf = ({ fix }: Shot): number => Math.min(2, RADIUS_90 * fix.sigmaM);

export function groundOf(terrain: Terrain, camera: Pose & { lens: Lens }): Ground {
  const beneath: Point = [camera.position[0], camera.position[1]];
  const { toGround } = sightOf({ ...camera, ground: flatGround(terrain.heightAt(beneath)) });
  return terrain.groundUnder([beneath, ...borderOf(camera.lens, 2).map(toGround)], beneath);
}

const apart = (a: number[], b: number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * The scatter of `count` numbers, from what is `seen` after `fitted` unknowns were fitted to them. The stated scatter
 * stands in for those that the fit used up. A median miss is 0.67 σ along one axis, and 1.18 σ along two.
 */
function scatterOf(seen: number, stated: number, count: number, fitted: number): number {
  return Math.sqrt(seen ** 2 + (Math.min(fitted, count) * stated ** 2) / count);
}

interface Tilt {
  /** About one axis, from the ground, the attitudes and the altitudes together. */
  scatter: number;
  /** How much further the tags alone would tilt the block, as where a hillside was taken for level ground. */
  dispute: number;
}

function tiltOf(shots: Shot[], { poses, leans }: Adjusted, centre: Point): Tilt {
  const { each, all } = TILT_SIGMAS[shots[0].tilt?.of ?? 'unknown'];
  const misses = poses.map(({ position }, at) => shots[at].position[2] - position[2]);
  const sigma = scatterOf(median(misses.map(Math.abs)) / 0.67, shots[0].fix.sigmaUpM, shots.length, 3);
  // The tags' normal equations for the slopes to the east and the north: a 2 x 2 matrix, and its right side.
  const ofAttitudes = 1 / (each ** 2 / shots.length + all ** 2);
  let [ee, nn, en] = [ofAttitudes, ofAttitudes, 0];
  let toEast = -ofAttitudes * median(leans.map(([, aboutNorth]) => aboutNorth));
  let toNorth = ofAttitudes * median(leans.map(([aboutEast]) => aboutEast));
  for (const [at, { position }] of poses.entries()) {
    const [east, north] = [0, 1].map((axis) => (position[axis] - centre[axis]) / sigma);
    const miss = (misses[at] / sigma) * trustIn(misses[at], 3 * sigma);
    ee += east * east;
    nn += north * north;
    en += east * north;
    toEast += east * miss;
    toNorth += north * miss;
  }
  const ofGround = 1 / SLOPE_SIGMA ** 2;
  return {
    scatter: Math.sqrt((ee + nn + 2 * ofGround) / ((ee + ofGround) * (nn + ofGround) - en * en) / 2),
    dispute: Math.hypot(nn * toEast - en * toNorth, ee * toNorth - en * toEast) / (ee * nn - en * en),
  };
}

/** How well the fixes hold a block: where it lies, its scale and yaw, and its tilt. */
function holdOf(
  shots: Shot[],
  adjusted: Adjusted,
): { centre: Point; shift: number; gauge: number; tilt: Tilt } {
  const { poses } = adjusted;
  const count = poses.length;
  const meanAlong = (axis: number): number =>
    poses.reduce((sum, { position }) => sum + position[axis], 0) / count;
  const centre: Point = [meanAlong(0), meanAlong(1)];
  const spread = poses.reduce((sum, { position }) => sum + apart(position, centre) ** 2, 0);
  const misses = poses.map(({ position }, at) => apart(position, shots[at].position));
  const sigma = scatterOf(median(misses) / 1.18, shots[0].fix.sigmaM, 2 * count, 4);
  return {
    centre,
    shift: sigma / Math.sqrt(count),
    gauge: sigma / Math.sqrt(spread),
    tilt: tiltOf(shots, adjusted, centre),
  };
}

/** How far the ground's surface puts nine in ten of a shot's own points from where they are, m. */
function reliefError({ position }: Pose, ground: Ground, tracks: Track[]): number {
  const slips = tracks.map(({ point }) => {
    const above = point[2] - heightAt(ground, point[0], point[1]);
    return Math.abs((above * apart(point, position)) / (position[2] - point[2]));
  });
  return quantile(slips, 0.9) || 0;
}

function blockOf(members: number[], shots: Shot[], adjusted: Adjusted): Block | null {
  const { poses, correction, tracks } = adjusted;
  const hold = holdOf(shots, adjusted);
  const height = median(
    tracks.map(({ point, sightings }) => poses[sightings[0].shot].position[2] - point[2]),
  );
  const deep = tracks.filter(({ sightings: [first, ...others] }) =>
    others.some(
      ({ shot }) => apart(poses[shot].position, poses[first.shot].position) > LEAST_BASELINE * height,
    ),
  );
  if (!(hold.gauge < WORST_GAUGE && height > 0) || deep.length < LEAST_SIGHTINGS) return null;
  const terrain = new Terrain(
    deep.map(({ point }) => point),
    height,
  );
  const seenBy = shots.map((): Track[] => []);
  const isDeep = new Set(deep);
  for (const track of tracks) for (const { shot } of track.sightings) seenBy[shot].push(track);

  const fitted = new Map<number, Fitted>();
  for (const [at, pose] of poses.entries()) {
    if (seenBy[at].length < LEAST_SIGHTINGS) continue;
    const lens = { ...shots[at].lens, correction };
    const ground = groundOf(terrain, { ...pose, lens });
    const own = heightOf({ ...pose, ground });
    if (!(own > 0)) continue;
    const lever = Math.hypot(apart(pose.position, hold.centre), 0.55 * own * halfDiagonalOf(lens));
    const errorM = Math.hypot(
      driftOf(shots[at]),
      RADIUS_90 * Math.hypot(hold.shift, hold.gauge * lever),
      own * Math.max(RADIUS_90 * hold.tilt.scatter, hold.tilt.dispute + hold.tilt.scatter),
      reliefError(
        pose,
        ground,
        seenBy[at].filter((track) => isDeep.has(track)),
      ),
    );
    fitted.set(members[at], { ...pose, by: 'matching', lens, ground, errorM });
  }
  return fitted.size > 1 ? { fitted, terrain } : null;
}

/** Adjusts each piece of a flight that its links hold together. */
export function fitBlocks(shots: Shot[], allLinks: Link[], progress?: Progress): Block[] {
  const { poses, links } = firstFit(shots, allLinks);
  const sets = new DisjointSets(shots.length);
  for (const { from, to } of links) sets.join(from, to);
  const shotsBySet = groupBy(shots.keys(), (at) => sets.rootOf(at));
  let done = 0;
  return [...groupBy(links, ({ from }) => sets.rootOf(from))].flatMap(([root, own]) => {
    const unordered = shotsBySet.get(root) as number[];
    const members = sweepOrder(unordered.map((at) => poses[at])).map((at) => unordered[at]);
    const numbers = new Map(members.map((member, at) => [member, at]));
    const renumbered = own.map((link) => ({
      ...link,
      from: numbers.get(link.from) as number,
      to: numbers.get(link.to) as number,
    }));
    const ownShots = members.map((at) => shots[at]);
    const start = members.map((at): RoughPose => poses[at]);
    const adjusted = adjust(ownShots, start, renumbered, (share) =>
      progress?.((done + share * members.length) / shots.length),
    );
    done += members.length;
    return (adjusted && blockOf(members, ownShots, adjusted)) ?? [];
  });
}
