import { fitGaussian, squaredNorms, whitening, withRidge } from '#main/learning/gaussian';
import { emptyMask, gather, type Mask, pixelIndices } from '#main/raster/mask';
import { traceOutline } from '#main/raster/trace-outline';
import { median } from '#main/shared/median';
import type { Plane } from '#main/shared/raster';
import type { Outline } from '#main/shared/target';
import { growWindow, intersect, type Window } from '#main/shared/window';

/** A region follows the score at this share of the way from the ground around a peak up to it. */
export const REGION_LEVEL = 0.5;
/** The ground around a peak is the median of about this many scores. */
const GROUND_SCORES = 128;
/** An object's edge lies at this share of the way from its ring's usual distance to its own. */
const EDGE_LEVEL = 0.35;
/** Less than this many deviations beyond that usual distance is noise, as where the ring lies on a large object too. */
const LEAST_EXCESS = 1.5;
/** An object's own pixels are sought this near its peak, px. */
const SEED_REACH = 2;

/** The pixels that can be reached from `start`, sideways and up and down, by steps that are allowed. */
function flood(window: Window, start: number, mayStep: (from: number, to: number) => boolean): Mask {
  const region = emptyMask(window);
  const { cells } = region;
  const reached = [start];
  cells[start] = 1;
  function step(from: number, to: number): void {
    if (to < 0 || to >= cells.length || cells[to] || !mayStep(from, to)) return;
    cells[to] = 1;
    reached.push(to);
  }
  for (let next = 0; next < reached.length; next++) {
    const from = reached[next];
    step(from, from - window.width);
    step(from, from + window.width);
    if (from % window.width > 0) step(from, from - 1);
    if (from % window.width < window.width - 1) step(from, from + 1);
  }
  return region;
}

/** Holes are left out: what lies inside a target's edge belongs to it. */
export function outerOutline(region: Mask): Outline {
  return traceOutline(region).map(([outer]) => [outer]);
}

/** The scores that belong to a peak: those joined to it, and from there downhill, so that a neighbour is left alone. */
export function regionOfPeak(scores: Plane, window: Window, peak: number, joinedAbove: number): Mask {
  const stride = Math.floor(scores.length / GROUND_SCORES) | 1;
  const some: number[] = [];
  for (let at = 0; at < scores.length; at += stride) if (!Number.isNaN(scores[at])) some.push(scores[at]);
  const ground = Math.min(scores[peak], new Float32Array(some).sort()[some.length >> 1] ?? Infinity);
  const lowest = ground + REGION_LEVEL * (scores[peak] - ground);
  const joined = ground + joinedAbove * (scores[peak] - ground);
  return flood(
    window,
    peak,
    (from, to) => scores[to] >= lowest && (scores[from] >= joined || scores[to] <= scores[from]),
  );
}

/**
 * Pooled evidence spreads past an object's edge. This keeps the pixels of a region that are themselves unlike its ring,
 * and gives one of them, at or near the peak. The planes cover the ring's window. Null where none is unlike it.
 */
export function objectIn(
  planes: Plane[],
  region: Mask,
  ring: Mask,
  peak: { x: number; y: number },
): { mask: Mask; x: number; y: number } | null {
  const { window } = ring;
  const around = pixelIndices(ring, window);
  const statistics = fitGaussian(planes.map((plane) => gather(plane, around)));
  if (statistics.count <= 2 * planes.length) return null;
  // On flat ground the mean sets the scale, so that any difference counts.
  const ridged = withRidge(statistics, (variance, at) => 1e-3 * variance + (1e-4 * statistics.mean[at]) ** 2);
  const squares = squaredNorms(planes, whitening(ridged));
  const inside = new Uint8Array(squares.length);
  for (const at of pixelIndices(region, window)) inside[at] = 1;

  const near = emptyMask(intersect(growWindow({ ...peak, width: 1, height: 1 }, SEED_REACH), window));
  near.cells.fill(1);
  const core = pixelIndices(near, window).filter((at) => inside[at] && !Number.isNaN(squares[at]));
  const strongest = core.sort((a, b) => squares[b] - squares[a] || a - b);
  const own = Math.sqrt(squares[strongest[strongest.length >> 3]]);
  const usual = Math.sqrt(median(gather(squares, around).filter((square) => !Number.isNaN(square))));
  if (!(own > usual + LEAST_EXCESS)) return null;
  const least = (usual + EDGE_LEVEL * (own - usual)) ** 2;
  const mask = flood(window, strongest[0], (_, to) => inside[to] === 1 && squares[to] >= least);
  if (mask.cells[(peak.y - window.y) * window.width + peak.x - window.x]) return { mask, ...peak };
  return {
    mask,
    x: window.x + (strongest[0] % window.width),
    y: window.y + Math.floor(strongest[0] / window.width),
  };
}
