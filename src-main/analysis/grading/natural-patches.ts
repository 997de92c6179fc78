import { patchKernels } from '#main/kernels/patches';
import { type Mask, ringAround } from '#main/raster/mask';
import type { IndicatorValues } from '#main/shared/grading/grade';
import { seededRandom } from '#main/shared/random';
import { growWindow, type Window } from '#main/shared/window';
import { FEWEST_PATCHES } from './calibration';
import { type Ground, type Patch, Shape } from './ground';
import { paperDistances } from './indicators';

const PATCHES = 200;
const PLACES_TRIED = 20 * PATCHES;
const MOST_TARGET_PIXELS = 768;
const MOST_RING_PIXELS = 1536;
export const FEWEST_RING_PIXELS = 16;
/** Brightness and heat are judged on this share of a shape: the pixels that stand out most. */
const JUDGED_SHARE = 0.25;
const FEWEST_JUDGED = 4;
/** Roberts' R2 sequence, whose points are spread more evenly than random ones. */
const R2_STEPS = [0.7548776662466927, 0.5698402909980532];

/** A target's shape and its ring, which move together by the corner of `bounds`. */
export interface Stencil {
  bounds: Window;
  inner: Shape;
  ring: Shape;
}

/** The whole ring moves with the shape; other targets are left out wherever it lands. */
export function stencilOf(shape: Mask, channelCount: number): Stencil {
  return {
    bounds: shape.window,
    inner: new Shape(shape, shape.window, MOST_TARGET_PIXELS, channelCount),
    ring: new Shape(ringAround(shape), shape.window, MOST_RING_PIXELS, channelCount),
  };
}

/** How unlike its ring a patch is. */
export interface Unlikeness {
  /** For each observer: the paper's four distances, then the Mahalanobis distance of the pixels that stand out. */
  distances: IndicatorValues[];
  /** For each channel: patch less ring, in the ring's standard deviations. */
  contrasts: number[];
}

/** Compares a patch with the ring at (x, y). Null where too little of that ring is free ground. */
export function compareWithRing(
  ground: Ground,
  stencil: Stencil,
  patch: Patch,
  x: number,
  y: number,
  share: number,
): Unlikeness | null {
  const needed = Math.max(FEWEST_RING_PIXELS, share * stencil.ring.indices.length);
  const ring = ground.patch(stencil.ring, x, y, ground.free, needed);
  if (!ring) return null;
  const { mean, covariance } = ground.statistics(ring);
  const judged = Math.min(patch.count, Math.max(FEWEST_JUDGED, Math.round(JUDGED_SHARE * patch.count)));
  const distances = ground.observers.map(({ channels }, observer) => [
    ...paperDistances(patch.signatures[observer], ring.signatures[observer]),
    patchKernels.furthestDistance(patch.values, patch.count, channels, mean, covariance, judged),
  ]);
  const deviation = (channel: number): number => Math.sqrt(covariance[channel * (mean.length + 1)]);
  return {
    distances,
    contrasts: patch.mean.map((own, channel) => (own - ring.mean[channel]) / deviation(channel) || 0),
  };
}

/** A ring cut by the scene's edge still serves if this share of it is left. */
export const RING_SHARE = 0.2;

/** Where a crowded scene has no room for the whole shape, this share of it and of its ring serves, and it may overhang. */
const CROWDED_SHARE = 0.25;

/** The same shape and ring at up to 200 seeded places in `area` that are free of targets. */
export function naturalPatches(ground: Ground, stencil: Stencil, area: Window, seed: number): Unlikeness[] {
  const whole = patchesAt(ground, stencil, area, seed, 1);
  if (whole.length >= FEWEST_PATCHES) return whole;
  const overhang = Math.min(stencil.bounds.width, stencil.bounds.height) >> 1;
  return patchesAt(ground, stencil, growWindow(area, overhang), seed, CROWDED_SHARE);
}

function patchesAt(
  ground: Ground,
  stencil: Stencil,
  area: Window,
  seed: number,
  share: number,
): Unlikeness[] {
  const random = seededRandom(seed);
  const starts = [random(), random()];
  const room = [area.width - stencil.bounds.width + 1, area.height - stencil.bounds.height + 1];
  const tried = new Set<number>();
  const found: Unlikeness[] = [];
  for (let next = 0; next < PLACES_TRIED && found.length < PATCHES && Math.min(...room) > 0; ) {
    const places = Int32Array.from({ length: PATCHES - found.length }, (_, at) => {
      const [right, down] = R2_STEPS.map((step, axis) =>
        Math.floor(((starts[axis] + (next + at) * step) % 1) * room[axis]),
      );
      return down * room[0] + right;
    });
    next += places.length;
    // From the top down, so that the rows in use stay in the processor's cache.
    for (const place of places.sort()) {
      if (tried.has(place)) continue;
      tried.add(place);
      const x = area.x + (place % room[0]);
      const y = area.y + Math.floor(place / room[0]);
      const patch = ground.patch(stencil.inner, x, y, ground.free, share * stencil.inner.indices.length);
      const unlikeness = patch && compareWithRing(ground, stencil, patch, x, y, share * RING_SHARE);
      if (unlikeness) found.push(unlikeness);
    }
  }
  return found;
}
