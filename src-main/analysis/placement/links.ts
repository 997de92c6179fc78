import { opticsOf } from '#main/shared/flights/lens';
import { applyHomography, type Homography } from '#main/shared/imagery/alignment';
import type { Point } from '#main/shared/target';
import type { PointPair } from '../matching/fit-transform';
import type { Keypoints } from '../matching/keypoints';
import { matchKeypoints } from '../matching/match-pictures';
import { levelled, type Shot } from './shots';

/** Pictures are matched at the first overview that is no larger than this, px. */
export const MATCHED_SIDE = 1100;

/** Keypoints as they would lie on level ground: `scale` px east and north for each metre of the camera's height. */
export interface LevelledKeypoints extends Keypoints {
  scale: number;
}

/** The spots that two shots share. */
export interface Ties {
  /** For each, its position among the keypoints of the first shot and of the second. */
  keypoints: Uint16Array;
  /** For each, where the tags of the first shot and of the second would put it, as `levelled` gives. */
  places: Float32Array;
}

export interface Link extends Ties {
  from: number;
  to: number;
}

/** More ties than this add time, and no accuracy. */
const MOST_TIES = 150;

/**
 * With the lens's distortion and the camera's tilt taken out, two views differ by little more than a turn and a shift.
 * `toStored` leads from the pixels in which the keypoints were found to those of the shot's lens.
 */
export function levelKeypoints(
  keypoints: Keypoints,
  toStored: Homography,
  { lens, rotation }: Shot,
): LevelledKeypoints {
  const optics = opticsOf(lens);
  const scale = lens.focalPx / Math.hypot(toStored[0], toStored[1]);
  const points = keypoints.points.slice();
  for (let at = 0; at < points.length; at += 2) {
    const [east, north] = levelled(
      rotation,
      optics.toRay(applyHomography(toStored, [points[at], points[at + 1]])),
    );
    points[at] = scale * east;
    points[at + 1] = scale * north;
  }
  return { ...keypoints, points, scale };
}

export function tiesBetween(a: LevelledKeypoints, b: LevelledKeypoints): Ties | null {
  const overlap = matchKeypoints(a, b);
  if (!overlap) return null;
  // The first keypoints are the likeliest to be tied to a third picture as well.
  const kept = [...overlap.matches, ...overlap.offPlane]
    .sort((one, other) => one.fromIndex + one.toIndex - other.fromIndex - other.toIndex)
    .slice(0, MOST_TIES);
  return {
    keypoints: new Uint16Array(kept.flatMap(({ fromIndex, toIndex }) => [fromIndex, toIndex])),
    places: new Float32Array(
      kept.flatMap(({ from, to }) => [
        from[0] / a.scale,
        from[1] / a.scale,
        to[0] / b.scale,
        to[1] / b.scale,
      ]),
    ),
  };
}

export function pairsOf({ places }: Ties): PointPair[] {
  const pointAt = (at: number): Point => [places[at], places[at + 1]];
  return Array.from({ length: places.length / 4 }, (_, tie) => ({
    from: pointAt(4 * tie),
    to: pointAt(4 * tie + 2),
  }));
}
