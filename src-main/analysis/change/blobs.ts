import { scoreKernels } from '#main/kernels/scores';
import { maskOfRuns } from '#main/raster/connected-regions';
import type { Mask } from '#main/raster/mask';
import { SHORT_LIST } from '#main/shared/change/change';
import type { Plane } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import type { Size } from '#main/shared/window';

/** A place that stands out in a block of scores, in that block's pixels. */
export interface Blob {
  score: number;
  peak: Point;
  /** The mean of its pixels' centres. */
  centre: Point;
  mask: Mask;
}

/**
 * A blob holds the pixels around its peak that score over a fifth of it, or half where that is near the clutter. It always
 * holds those that would be listed by themselves, or a thing with stark ends would be listed twice.
 */
const edgeOf = (peak: number): number => Math.min(SHORT_LIST.most, Math.max(peak / 5, Math.min(peak / 2, 2)));
/** It reaches at most this far from its peak, px. */
export const BLOB_REACH = 48;

/** The pixels that are joined to a peak by high scores, in reading order. */
function flood(scores: Plane, { width, height }: Size, peak: number): number[] {
  const members = new Set([peak]);
  const isNear = (x: number, y: number): boolean =>
    Math.hypot(x - (peak % width), y - Math.floor(peak / width)) < BLOB_REACH;
  for (const at of members) {
    const x = at % width;
    const y = Math.floor(at / width);
    if (!isNear(x, y)) continue;
    const neighbours = [
      x > 0 && at - 1,
      x + 1 < width && at + 1,
      y > 0 && at - width,
      y + 1 < height && at + width,
    ];
    for (const next of neighbours)
      if (next !== false && scores[next] >= edgeOf(scores[peak])) members.add(next);
  }
  return [...members].sort((a, b) => a - b);
}

/** The score of this many-th strongest blob stands for the clutter of two dates. Below the least, there is none. */
const CLUTTER = { rank: 10, least: 1.1 };
/** The short list starts this many times above the clutter. */
const ABOVE_CLUTTER = 1.6;

/** Where the short list ends, given the scores of all blobs, strongest first. Quiet ground lets fainter changes in. */
export function shortListScore(scores: number[]): number {
  const clutter = scores[CLUTTER.rank - 1] ?? CLUTTER.least;
  return Math.max(SHORT_LIST.least, Math.min(SHORT_LIST.most, ABOVE_CLUTTER * clutter));
}

/**
 * The blobs that peak above `floor`, and enough weaker ones to judge the clutter by, strongest first. One that touches a
 * stronger one is a part of it.
 */
export function findBlobs(scores: Plane, size: Size, sizePx: number, floor: number): Blob[] {
  const { width, height } = size;
  const radius = Math.max(2, Math.round(sizePx / 2));
  const peaks = new Int32Array(Math.ceil(width / radius) * Math.ceil(height / radius));
  const count = scoreKernels.findPeaks(scores, width, height, radius, Math.min(floor, CLUTTER.least), peaks);
  const taken = new Uint8Array(scores.length);
  return [...peaks.subarray(0, count)]
    .sort((a, b) => scores[b] - scores[a])
    .filter((peak, rank) => scores[peak] > floor || rank < 4 * CLUTTER.rank)
    .flatMap((peak): Blob | [] => {
      if (taken[peak]) return [];
      const members = flood(scores, size, peak);
      if (members.some((at) => taken[at])) return [];
      for (const at of members) taken[at] = 1;
      const runs = members.map((at) => ({
        y: Math.floor(at / width),
        start: at % width,
        end: (at % width) + 1,
        label: 1,
      }));
      const meanOf = (axis: 'start' | 'y'): number =>
        runs.reduce((sum, run) => sum + run[axis], 0) / runs.length + 0.5;
      return {
        score: scores[peak],
        peak: [peak % width, Math.floor(peak / width)],
        centre: [meanOf('start'), meanOf('y')],
        mask: maskOfRuns(runs),
      };
    });
}
