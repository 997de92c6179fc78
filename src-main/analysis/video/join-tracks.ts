import type { Sighting } from '#main/shared/video/video';

export type TrackPoint = Sighting & { frame: number };

/** An aircraft is lost for up to this many frames where it crosses the edge of a cloud. */
const LONGEST_GAP = 60;
/** A velocity is measured over this many points. */
const SPAN = 10;
/** How far from its course it may come out: px, and a share of the way that it went unseen. */
const SLACK = { pixels: 4, share: 0.25 };

/** How far `to` lies from where a course through two points leads, as a share of what is allowed. */
function strayOf(from: TrackPoint, through: TrackPoint, to: TrackPoint): number {
  const ahead = (to.frame - through.frame) / (through.frame - from.frame);
  const dx = ahead * (through.x - from.x);
  const dy = ahead * (through.y - from.y);
  const allowed =
    SLACK.pixels + Math.max(through.width, through.height) / 2 + SLACK.share * Math.hypot(dx, dy);
  return Math.hypot(through.x + dx - to.x, through.y + dy - to.y) / allowed;
}

/** Each track must lead to the other. Above 1 they are two objects. */
function mismatch(earlier: TrackPoint[], later: TrackPoint[]): number {
  const end = earlier.slice(-SPAN);
  const start = later.slice(0, SPAN);
  const last = end[end.length - 1];
  const gap = start[0].frame - last.frame;
  if (gap <= 0 || gap > LONGEST_GAP) return Infinity;
  return Math.max(strayOf(end[0], last, start[0]), strayOf(start[start.length - 1], start[0], last));
}

/** Joins each track to an earlier one that it carries on. They come, and leave, in the order of their starts. */
export function joinTracks(tracks: TrackPoint[][]): TrackPoint[][] {
  const joined: TrackPoint[][] = [];
  for (const track of tracks) {
    const mismatches = joined.map((earlier) => mismatch(earlier, track));
    const best = mismatches.indexOf(Math.min(1, ...mismatches));
    if (best < 0) joined.push(track);
    else joined[best] = joined[best].concat(track);
  }
  return joined;
}
