import type { Progress } from '#main/raster/blocks';
import type { LensCorrection } from '#main/shared/flights/lens';
import type { Pose } from '#main/shared/flights/placement';
import type { PoseTags } from '#main/shared/flights/pose-tags';
import { about, DEGREE, inTurn, type Rotation, type Vector } from '#main/shared/flights/rotation';
import { median } from '#main/shared/median';
import type { Point } from '#main/shared/target';
import { levelToFit } from '#main/shared/window';
import type { RoughPose } from './first-fit';
import { type Link, MATCHED_SIDE } from './links';
import { GROUP, NormalEquations } from './normal-equations';
import { halfDiagonalOf, type Shot } from './shots';
import { type Tolerances, TrackEquations, trustIn, type Unknowns } from './track-equations';
import { type Track, thinTracks, tracksOf } from './tracks';

export interface Adjusted {
  poses: Pose[];
  /** For each pose, the turn about east and north that would give it its tags' tilt. */
  leans: Point[];
  correction: LensCorrection;
  /** With only the sightings that fit. */
  tracks: Track[];
}

/** The scatter of a keypoint, in the pixels that were matched. */
const SIGHTING_PX = 0.5;
/** The miss at which a sighting's trust is halved, in those pixels, at each stage. The last holds from then on. */
const DOUBT_PX = [60, 30, 12, 5, 2.5, 1.5];
const MOST_STEPS = 30;
/** The adjustment ends when the ground moves by less than this share of the height. */
const SETTLED = 5e-4;
/** The equations are straight lines, which hold only while the cameras move by less than this share of the height. */
const LONGEST_STEP = 0.06;
/** Squares across a picture's diagonal, each of which keeps a track. */
const CELLS = 14;

/** How far each term of the lens's correction may be from none. */
const LENS_SIGMAS: Record<PoseTags['lensSource'], LensCorrection> = {
  calibration: [0.005, 0.005, 0.002, 0.002, 0.002],
  'focal length': [0.03, 0.1, 0.05, 0.01, 0.01],
  guess: [0.25, 0.1, 0.05, 0.01, 0.01],
};

/** How far a camera's axis may be from its tags': from shot to shot, and for a whole flight by how it is mounted. */
export const TILT_SIGMAS = {
  gimbal: { each: 1 * DEGREE, all: 0.5 * DEGREE },
  aircraft: { each: 4 * DEGREE, all: 2 * DEGREE },
  unknown: { each: 6 * DEGREE, all: 3 * DEGREE },
};

/**
 * The slope that ground which looks flat is taken to have, give or take. It levels a small block or a single line,
 * which GPS heights would tilt. A large block's fixes outweigh it, and so does ground that is clearly not flat.
 */
export const SLOPE_SIGMA = 0.012;

/** Points further than this share of the height from the commonest level, such as trees and banks, do not level. */
const RELIEF = 0.008;

/** How far a point may lie from the ground's level, such that all together say as much of the slope as `SLOPE_SIGMA`. */
function levelSigma(tracks: Track[], groundLevel: number, relief: number): number {
  const weights = tracks.map(({ point }) => trustIn(point[2] - groundLevel, relief) ** 2);
  const sumOf = (term: (point: Vector) => number): number =>
    tracks.reduce((sum, { point }, at) => sum + weights[at] * term(point), 0);
  const spreadAlong = (axis: number): number => {
    const mean = sumOf((point) => point[axis]) / sumOf(() => 1);
    return sumOf((point) => (point[axis] - mean) ** 2);
  };
  return SLOPE_SIGMA * Math.sqrt((spreadAlong(0) + spreadAlong(1)) / 2);
}

/** The turn about east and north that would give a camera its tags' tilt. `start` has that at the yaw that was found. */
function leanOf(shot: Shot, start: Pose, rotation: Rotation): Point {
  // An aircraft leans the same way however its camera is turned in it.
  const wanted = shot.tilt?.of === 'aircraft' ? shot.rotation : start.rotation;
  return [
    rotation[5] * wanted[8] - rotation[8] * wanted[5],
    rotation[8] * wanted[2] - rotation[2] * wanted[8],
  ];
}

/** What the tags say of one pose. */
function addTags(
  normal: NormalEquations,
  at: number,
  shots: Shot[],
  start: Pose,
  { position, rotation }: Pose,
): void {
  const { fix, tilt, position: fixed } = shots[at];
  const misses = fixed.map((value, axis) => value - position[axis]);
  const sigmas = [fix.sigmaM, fix.sigmaM, fix.altitude === null ? 10 : fix.sigmaUpM];
  const lengths = [Math.hypot(misses[0], misses[1]), Math.hypot(misses[0], misses[1]), misses[2]];
  for (const [axis, sigma] of sigmas.entries())
    normal.addPrior(at, axis, misses[axis], sigma / Math.sqrt(trustIn(lengths[axis], 2 + 3 * sigma)));

  const { each, all } = TILT_SIGMAS[tilt?.of ?? 'unknown'];
  const [aboutEast, aboutNorth] = leanOf(shots[at], start, rotation);
  const sigma = Math.sqrt(
    (each ** 2 + shots.length * all ** 2) / trustIn(Math.hypot(aboutEast, aboutNorth), 4 * each),
  );
  normal.addPrior(at, 3, aboutEast, sigma);
  normal.addPrior(at, 4, aboutNorth, sigma);
  // This only damps each step, so that a shot which has lost its tracks stays as it is.
  for (const axis of [3, 4, 5]) normal.addPrior(at, axis, 0, 1);
}

/** How far a step moves the cameras, as a root mean square, and any one's view of the ground, in shares of the height. */
function lengthOf(step: Float64Array, height: number): { cameras: number; ground: number } {
  const count = step.length / GROUP - 1;
  let squares = 0;
  let ground = 0;
  for (let at = 0; at < count; at++) {
    const [east, north, up, ...turn] = step.subarray(GROUP * at, GROUP * (at + 1));
    const above = up - step[GROUP * count + 5];
    squares += (east ** 2 + north ** 2 + above ** 2) / height ** 2;
    ground = Math.max(ground, Math.hypot(east / height - turn[1], north / height + turn[0], turn[2]));
  }
  return { cameras: Math.sqrt(squares / count), ground };
}

function applyStep(unknowns: Unknowns, step: Float64Array): void {
  for (const [at, pose] of unknowns.poses.entries()) {
    const [east, north, up, ...turn] = step.subarray(GROUP * at, GROUP * (at + 1));
    pose.position = [pose.position[0] + east, pose.position[1] + north, pose.position[2] + up];
    pose.rotation = inTurn(about(turn as Vector), pose.rotation);
  }
  const shared = step.subarray(GROUP * unknowns.poses.length);
  for (const term of unknowns.correction.keys()) unknowns.correction[term] += shared[term];
  unknowns.groundLevel += shared[5];
}

/**
 * Bundle adjustment of linked shots, by reweighted Gauss-Newton: all poses, the lens and the tracks' points at
 * once, with the tags as priors. Shots should be in `sweepOrder`. Null where the equations have no answer.
 */
export function adjust(
  shots: Shot[],
  start: RoughPose[],
  links: Link[],
  progress?: Progress,
): Adjusted | null {
  const { lens, lensSource } = shots[0];
  const pixel = 2 ** levelToFit(lens, MATCHED_SIDE) / lens.focalPx;
  const height = median(start.map((pose) => pose.height));
  const all = tracksOf(shots, start, links);
  const tracks = thinTracks(all, (2 * halfDiagonalOf(lens)) / CELLS);
  const unknowns: Unknowns = {
    poses: start.map(({ position, rotation }) => ({ position, rotation })),
    correction: [0, 0, 0, 0, 0],
    groundLevel: median(tracks.map(({ point }) => point[2])),
  };
  const firstGroups = [...shots.keys(), 0];
  for (const { sightings } of tracks)
    for (const { shot } of sightings) firstGroups[shot] = Math.min(firstGroups[shot], sightings[0].shot);
  const normal = new NormalEquations(firstGroups);
  const tolerances: Tolerances = {
    sighting: 0,
    doubt: 0,
    level: Infinity,
    relief: RELIEF * height,
    anywhere: height * Math.sqrt(tracks.length / 10),
  };
  const equations = new TrackEquations(unknowns, tolerances);

  for (let count = 0, stage = 0; count < MOST_STEPS; count++) {
    progress?.(count / MOST_STEPS);
    const doubtPx = DOUBT_PX[Math.min(stage, DOUBT_PX.length - 1)];
    tolerances.doubt = doubtPx * pixel;
    // While the poses are rough, their misses are not the keypoints' scatter, and must not drown the tags.
    tolerances.sighting = Math.max(SIGHTING_PX, doubtPx / 3) * pixel;
    for (const track of tracks) equations.settle(track);
    tolerances.level = Math.max(
      tolerances.relief,
      levelSigma(tracks, unknowns.groundLevel, tolerances.relief),
    );
    for (const track of tracks) equations.addTo(normal, track);
    for (const [at, pose] of unknowns.poses.entries()) addTags(normal, at, shots, start[at], pose);
    for (const [term, sigma] of LENS_SIGMAS[lensSource].entries())
      normal.addPrior(shots.length, term, -unknowns.correction[term], sigma);
    const step = normal.solve();
    if (!step) return null;
    const length = lengthOf(step, height);
    applyStep(
      unknowns,
      step.map((change) => change * Math.min(1, LONGEST_STEP / length.cameras)),
    );
    // Keypoints are judged more strictly only once the poses have come to rest.
    if (length.cameras < LONGEST_STEP) stage++;
    if (length.ground < SETTLED && stage > DOUBT_PX.length) break;
  }

  const fitting = all.flatMap((track): Track[] => {
    for (let pass = 0; pass < 3; pass++) equations.settle(track);
    const sightings = track.sightings.filter(({ trust }) => trust > 0.4);
    return sightings.length > 1 ? [{ point: track.point, sightings }] : [];
  });
  const { poses, correction } = unknowns;
  const leans = poses.map(({ rotation }, at) => leanOf(shots[at], start[at], rotation));
  return { poses, leans, correction, tracks: fitting };
}
