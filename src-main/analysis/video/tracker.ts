import type { Detection, Sighting, TrackSummary } from '#main/shared/video/video';
import { joinTracks, type TrackPoint } from './join-tracks';
import { KalmanFilter } from './kalman';
import { overlaps } from './spots';

/** Looks for a known object where it is expected, whether or not it moves. */
export type TrackSearch = (expected: Sighting) => Sighting | null;

interface Track {
  filter: KalmanFilter;
  points: TrackPoint[];
  /** Frames in which the subtractor saw it, and the last of them. */
  moved: number;
  lastMoved: number;
  /** The farthest that it has been from its start, px. */
  reach: number;
}

/** A track is real once it has moved in this many frames, and has gone this far, px. */
const LEAST_MOVES = 8;
const LEAST_REACH = 4;
/** Frames that a track may go unseen: before it has proved itself, and after. */
const GAP = { tentative: 2, proven: 12 };
/** Frames that an unproven track may stand still. */
const PATIENCE = 150;
const GATE_DEVIATIONS = 3;
const MAX_TRACKS = 200;

const isProven = ({ moved, reach }: Track): boolean => moved >= LEAST_MOVES && reach >= LEAST_REACH;
const latest = ({ points }: Track): TrackPoint => points[points.length - 1];

/** A track's points, with those of the frames that it went unseen put on a line between their neighbours. */
function withoutGaps(points: TrackPoint[], track: number): Detection[] {
  return points.flatMap((point, index) => {
    const next = points[index + 1] ?? { ...point, frame: point.frame + 1 };
    const span = next.frame - point.frame;
    return Array.from({ length: span }, (_, step) => {
      const along = (from: number, to: number): number =>
        Math.round(100 * (from + ((to - from) * step) / span)) / 100;
      const { width, height } = point;
      const score = step === 0 ? Math.round(10 * point.score) / 10 : 0;
      return {
        frame: point.frame + step,
        x: along(point.x, next.x),
        y: along(point.y, next.y),
        track,
        width,
        height,
        score,
      };
    });
  });
}

/** Joins sightings into tracks: each goes to the nearest track whose Kalman prediction it fits. */
export class Tracker {
  private open: Track[] = [];
  private readonly closed: Track[] = [];

  step(frame: number, sightings: Sighting[], search: TrackSearch): void {
    for (const { filter } of this.open) filter.predict();
    const unclaimed = new Set(sightings);
    const claimed: Sighting[] = [];
    const extend = (track: Track, sighting: Sighting): void => {
      const [start] = track.points;
      track.filter.correct(sighting.x, sighting.y);
      track.points.push({ ...sighting, frame });
      track.reach = Math.max(track.reach, Math.hypot(sighting.x - start.x, sighting.y - start.y));
      claimed.push(sighting);
    };
    for (const { track, sighting } of this.pairs(sightings)) {
      if (latest(track).frame === frame || !unclaimed.delete(sighting)) continue;
      extend(track, sighting);
      track.moved++;
      track.lastMoved = frame;
    }
    // An aircraft that hovers fades into the background model, but can still be seen against the sky.
    for (const track of this.open.filter((waiting) => latest(waiting).frame < frame)) {
      const held = search({ ...latest(track), x: track.filter.x, y: track.filter.y });
      if (held && !claimed.some((other) => overlaps(held, other))) extend(track, held);
    }
    this.closeLost(frame);
    for (const sighting of unclaimed) {
      if (this.open.length >= MAX_TRACKS || claimed.some((other) => overlaps(sighting, other))) continue;
      const filter = new KalmanFilter(sighting.x, sighting.y);
      this.open.push({ filter, points: [{ ...sighting, frame }], moved: 1, lastMoved: frame, reach: 0 });
    }
  }

  /** Proven tracks whose median score is high enough, numbered from 1, each from its first sighting. */
  finish(leastScore: (frame: number) => number): { tracks: TrackSummary[]; detections: Detection[] } {
    const isClear = ({ points }: Track): boolean =>
      points.filter(({ frame, score }) => score >= leastScore(frame)).length >= points.length / 2;
    const proven = [...this.closed, ...this.open.filter(isProven)]
      .filter(isClear)
      .sort((a, b) => a.points[0].frame - b.points[0].frame);
    const joined = joinTracks(proven.map(({ points }) => points));
    return {
      tracks: joined.map((points, index) => ({
        track: index + 1,
        first: points[0].frame,
        last: points[points.length - 1].frame,
      })),
      detections: joined
        .flatMap((track, index) => withoutGaps(track, index + 1))
        .sort((a, b) => a.frame - b.frame),
    };
  }

  /** Proven tracks choose first, and then the nearest. */
  private pairs(sightings: Sighting[]): { track: Track; sighting: Sighting }[] {
    const pairs = [];
    for (const track of this.open) {
      const { width, height } = latest(track);
      const gate = GATE_DEVIATIONS * track.filter.uncertainty + Math.max(width, height) / 2;
      for (const sighting of sightings) {
        const distance = Math.hypot(sighting.x - track.filter.x, sighting.y - track.filter.y);
        if (distance <= gate) pairs.push({ track, sighting, distance });
      }
    }
    return pairs.sort(
      (a, b) => Number(isProven(b.track)) - Number(isProven(a.track)) || a.distance - b.distance,
    );
  }

  private closeLost(frame: number): void {
    const isLost = (track: Track): boolean =>
      isProven(track)
        ? frame - latest(track).frame > GAP.proven
        : frame - latest(track).frame > GAP.tentative || frame - track.lastMoved > PATIENCE;
    this.closed.push(...this.open.filter((track) => isLost(track) && isProven(track)));
    this.open = this.open.filter((track) => !isLost(track));
  }
}
