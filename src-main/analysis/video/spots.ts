import type { GreyFrame, Sighting } from '#main/shared/video/video';
import { growWindow, intersect, type Window, wholeWindow } from '#main/shared/window';

/** A blob may be only the moving edge of an aircraft, so wider rings are tried too, px. */
const MARGINS = [3, 8, 16];
/** No sky is smoother than this, in grey levels. */
const LEAST_SPREAD = 2;
/** The share of the ring that must be plain sky. */
const PLAIN_SHARE = 0.92;
/** Pixels with this share of the peak contrast belong to the object. */
const BODY_SHARE = 0.35;

const ring = new Uint32Array(256);

/** The median level along a window's edge, and the distance from it within which most of the edge lies. */
function surroundings(
  { levels, width: stride }: GreyFrame,
  { x, y, width, height }: Window,
): [number, number] {
  ring.fill(0);
  const top = y * stride + x;
  const bottom = (y + height - 1) * stride + x;
  for (let step = 0; step < width; step++) {
    ring[levels[top + step]]++;
    ring[levels[bottom + step]]++;
  }
  for (let at = top; at <= bottom; at += stride) {
    ring[levels[at]]++;
    ring[levels[at + width - 1]]++;
  }
  let sky = 0;
  let spread = 0;
  for (let below = ring[0]; below < width + height; ) below += ring[++sky];
  for (let within = ring[sky]; within < PLAIN_SHARE * 2 * (width + height); ) {
    spread++;
    within += (sky + spread < 256 ? ring[sky + spread] : 0) + (sky >= spread ? ring[sky - spread] : 0);
  }
  return [sky, spread];
}

function peakContrast(
  { levels, width: stride }: GreyFrame,
  { x, y, width, height }: Window,
  sky: number,
): number {
  let peak = 0;
  for (let row = y; row < y + height; row++) {
    for (let at = row * stride + x, end = at + width; at < end; at++)
      peak = Math.max(peak, Math.abs(levels[at] - sky));
  }
  return peak;
}

/** The centre and extent of what differs from `sky` by more than `least`. */
function body(
  { levels, width: stride }: GreyFrame,
  window: Window,
  sky: number,
  least: number,
): Omit<Sighting, 'score'> {
  let mass = 0;
  let sumX = 0;
  let sumY = 0;
  let left = Infinity;
  let right = 0;
  let top = Infinity;
  let bottom = 0;
  for (let y = window.y; y < window.y + window.height; y++) {
    for (let x = window.x; x < window.x + window.width; x++) {
      const weight = Math.abs(levels[y * stride + x] - sky) - least;
      if (weight <= 0) continue;
      mass += weight;
      sumX += weight * x;
      sumY += weight * y;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  return { x: sumX / mass, y: sumY / mass, width: right - left + 1, height: bottom - top + 1 };
}

/** Whether nothing of a body reaches its window's edge, as a mast or a wire would. The frame's own edge is let off. */
function isDetached(frame: GreyFrame, { x, y, width, height }: Window, sky: number, least: number): boolean {
  const edges = [
    y > 0 && { x, y, width, height: 1 },
    x > 0 && { x, y, width: 1, height },
    y + height < frame.height && { x, y: y + height - 1, width, height: 1 },
    x + width < frame.width && { x: x + width - 1, y, width: 1, height },
  ];
  return edges.every((edge) => !edge || peakContrast(frame, edge, sky) <= least);
}

/**
 * What stands out in a box from a ring of plain sky around it, with score = peak contrast / the ring's spread.
 * Leaves, cloud edges and the gap that an object has left have no such ring or no such peak.
 */
export function spotIn(frame: GreyFrame, box: Window, leastScore: number): Sighting | null {
  const inside = intersect(box, wholeWindow(frame));
  if (inside.width <= 0 || inside.height <= 0) return null;
  for (const margin of MARGINS) {
    const window = intersect(growWindow(inside, margin), wholeWindow(frame));
    const [sky, spread] = surroundings(frame, window);
    const peak = peakContrast(frame, inside, sky);
    const score = peak / (spread + LEAST_SPREAD);
    if (score < leastScore) continue;
    const least = Math.max(BODY_SHARE * peak, 2 * spread);
    if (isDetached(frame, window, sky, least)) return { ...body(frame, window, sky, least), score };
  }
  return null;
}

/** The top of a track-before-detect response, which is in tenths of a standard deviation. */
export function peakIn(response: GreyFrame, box: Window): Sighting {
  const peak = peakContrast(response, box, 0);
  return { ...body(response, box, 0, 0.85 * peak), score: peak / 10 };
}

/** The whole pixels around a sighting. */
export function boxAround({ x, y, width, height }: Omit<Sighting, 'score'>): Window {
  return growWindow({ x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height }, 2);
}

export function overlaps(a: Sighting, b: Sighting): boolean {
  return (
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 + 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + 2
  );
}
