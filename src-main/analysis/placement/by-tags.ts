import {
  borderOf,
  flatGround,
  type Ground,
  heightOf,
  sightOf,
  type Unplaced,
} from '#main/shared/flights/placement';
import type { Fix } from '#main/shared/flights/pose-tags';
import { about, DEGREE, inTurn, rotateBack } from '#main/shared/flights/rotation';
import { quantile } from '#main/shared/quantile';
import type { Point } from '#main/shared/target';
import { TILT_SIGMAS } from './adjust';
import { type Block, driftOf, type Fitted, groundOf, RADIUS_90 } from './blocks';
import { halfDiagonalOf, type Shot } from './shots';

/** What is known of a flight's height apart from its tags and its pictures. */
export interface HeightClues {
  /** The analyst's note, m. */
  heightM: number | null;
  /** The altitude of a capture that is known to have been taken on the ground, such as a panel's, m. */
  groundAltitude: number | null;
}

const ON_THE_GROUND: Unplaced = { by: null, cause: 'it was taken on the ground' };

/** Where nothing tells the height: the middle of what drones fly at, m. */
const GUESSED_HEIGHT = 70;
/** Lower than this by a barometer, or than the other by GPS, a camera is in someone's hands, m. */
const LOWEST = { tagged: 3, byGps: 10 };
/** The scatter of a yaw from a compass, and from the course alone, since a camera may be mounted any way round. */
const YAW_SIGMA = { tagged: 12 * DEGREE, course: 70 * DEGREE };
/** Matched shots tell how good the tags are once there are this many. */
const ENOUGH_TO_JUDGE = 5;

/** A first or last capture that is this far below the usual altitude was taken before take-off or after landing, m. */
const CLIMB = 25;

/** The altitude of the ground, if a flight's fixes, in the order of their times, begin or end on it. */
export function groundAltitudeOf(fixes: Fix[]): number | null {
  const altitudes = fixes.flatMap(({ altitude }) => altitude ?? []);
  const ends = Math.min(altitudes[0], altitudes[altitudes.length - 1]);
  return ends < quantile(altitudes, 0.75) - CLIMB ? ends : null;
}

interface Footing {
  ground: Ground;
  /** The scatter of the height, as a share of it. */
  doubt: number;
  lowest: number;
  isHeightGuessed?: true;
}

/** The ground under a shot, from the best that is known: matched ground nearby, the tags, the analyst, or a guess. */
function footingOf(shot: Shot, blocks: Block[], { heightM, groundAltitude }: HeightClues): Footing {
  const [east, north, up] = shot.position;
  const [nearest] = blocks
    .map(({ terrain }) => ({ terrain, distance: terrain.distanceFrom([east, north]) }))
    .sort((a, b) => a.distance - b.distance);
  const below = (height: number): Ground => flatGround(up - height);
  if (shot.heightM !== null && shot.heightM < LOWEST.tagged)
    return { ground: below(shot.heightM), doubt: 0, lowest: LOWEST.tagged };
  const above = nearest ? up - nearest.terrain.heightAt([east, north]) : 0;
  if (nearest && (shot.heightM === null || nearest.distance < above)) {
    const ground = above < LOWEST.byGps ? below(above) : groundOf(nearest.terrain, shot);
    return {
      ground,
      doubt: Math.min(0.5, 0.05 + (0.05 * nearest.distance) / Math.abs(above)),
      lowest: LOWEST.byGps,
    };
  }
  if (shot.heightM !== null) return { ground: below(shot.heightM), doubt: 0.15, lowest: LOWEST.tagged };
  if (
    groundAltitude !== null &&
    shot.fix.altitude !== null &&
    (heightM === null || up - groundAltitude < LOWEST.byGps)
  )
    return { ground: flatGround(groundAltitude), doubt: 0.15, lowest: LOWEST.byGps };
  if (heightM !== null) return { ground: below(heightM), doubt: 0.15, lowest: 0 };
  return { ground: below(GUESSED_HEIGHT), doubt: 0.6, lowest: 0, isHeightGuessed: true };
}

/** How far the pictures turned a shot from its tags' yaw, anticlockwise. */
function turnOf(shot: Shot, { rotation }: Fitted): number {
  const [right, down] = rotateBack(shot.rotation, [rotation[0], rotation[3], rotation[6]]);
  return Math.atan2(-down, right);
}

/** The turn that most matched shots have in common, as where a camera is mounted sideways. */
function usualTurn(turns: number[]): number {
  const meanOf = (angles: number[]): number =>
    Math.atan2(
      angles.reduce((sum, angle) => sum + Math.sin(angle), 0),
      angles.reduce((sum, angle) => sum + Math.cos(angle), 0),
    );
  const rough = meanOf(turns);
  return meanOf(turns.filter((turn) => Math.cos(turn - rough) > 0.5));
}

/** How far apart two placements of one capture put the middles of its sides, m. */
function missesBetween(a: Omit<Fitted, 'by' | 'errorM'>, b: Fitted): number[] {
  const [one, other] = [a, b].map(sightOf);
  const middles = borderOf(a.lens, 2).filter((_, at) => at % 2 === 1);
  return middles.map((pixel: Point) => {
    const [east, north] = one.toGround(pixel);
    const [rightEast, rightNorth] = other.toGround(pixel);
    return Math.hypot(east - rightEast, north - rightNorth);
  });
}

/** Gives the function that places a shot by its tags, mended and judged by what matching found for the others. */
export function placerByTags(
  shots: Shot[],
  blocks: Block[],
  clues: HeightClues,
): (shot: Shot) => Fitted | Unplaced {
  const matched = blocks.flatMap(({ fitted }) => [...fitted]);
  const turn = about([0, 0, usualTurn(matched.map(([at, fitted]) => turnOf(shots[at], fitted)))]);
  const mended = (shot: Shot): Shot => ({
    ...shot,
    rotation: inTurn(turn, shot.rotation),
    lens: { ...shot.lens, correction: matched[0]?.[1].lens.correction ?? shot.lens.correction },
  });
  const misses = matched.flatMap(([at, fitted]) =>
    missesBetween({ ...mended(shots[at]), ground: fitted.ground }, fitted).map(
      (miss) => miss / heightOf(fitted),
    ),
  );
  const isJudged = matched.length >= ENOUGH_TO_JUDGE;
  const seenMiss = quantile(misses, 0.9) || 0;

  return (tagged) => {
    const shot = mended(tagged);
    const { position, rotation, lens, tilt, yaw, fix, lensSource } = shot;
    const { ground, doubt, lowest, isHeightGuessed } = footingOf(shot, blocks, clues);
    const height = heightOf({ position, ground });
    if (height < lowest) return ON_THE_GROUND;
    const { each, all } = TILT_SIGMAS[tilt?.of ?? 'unknown'];
    const yawSigma = yaw !== null || isJudged ? YAW_SIGMA.tagged : YAW_SIGMA.course;
    const lensDoubt = lensSource === 'guess' && !isJudged ? 0.3 : 0;
    // In heights: how far from beneath the camera its outer pixels lie, and how much a tilt moves them there.
    const lever = (0.75 * halfDiagonalOf(lens) + Math.hypot(rotation[2], rotation[5])) / rotation[8] ** 2;
    const expected = Math.hypot(
      RADIUS_90 * Math.hypot(each, all) * (1 + lever ** 2),
      1.64 * lever * Math.hypot(yawSigma, doubt, lensDoubt),
    );
    const errorM = Math.hypot(driftOf(shot), RADIUS_90 * fix.sigmaM, height * Math.max(expected, seenMiss));
    return {
      by: 'tags',
      position,
      rotation,
      lens,
      ground,
      errorM,
      ...(isHeightGuessed && { isHeightGuessed }),
    };
  };
}
