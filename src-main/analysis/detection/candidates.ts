import { cropPlane } from '#main/formats/planes';
import { scoreKernels } from '#main/kernels/scores';
import { type Progress, readPadded } from '#main/raster/blocks';
import { connectRuns, maskOfRuns, type Run } from '#main/raster/connected-regions';
import { countPixels, gather, pixelIndices, rasterise, ringAround } from '#main/raster/mask';
import { Moments } from '#main/raster/moments';
import { traceOutline } from '#main/raster/trace-outline';
import { bandsWhere, isMeasured } from '#main/shared/band';
import { channelsOf } from '#main/shared/channels';
import type { Candidate } from '#main/shared/detection/detection';
import { boundsOf, contains, mapOutline } from '#main/shared/outline';
import type { Plane, RasterSource } from '#main/shared/raster';
import {
  areaOf,
  blocksOf,
  growWindow,
  intersect,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';
import { channelSource } from '../channel-source';
import { MOST_FEATURES } from './reduction';

/** A peak of the scores and the outline around it, in the scene's pixels. */
export type Blob = Pick<Candidate, 'x' | 'y' | 'score' | 'outline'>;

/** The overview that scores are read on, and the size sought there. */
export interface PeakSearch {
  level: number;
  size: number;
}

const BLOCK_SIDE = 1024;
/** An outline follows the score at this share of the way from the ground around a peak up to it. */
const OUTLINE_LEVEL = 0.5;

export function searchBlocks(scene: Size, { level }: PeakSearch): Window[] {
  return blocksOf(wholeWindow(sizeAtLevel(scene, level)), { width: BLOCK_SIDE, height: BLOCK_SIDE });
}

/** Strongest first; ties go by place, so that the order never depends on blocks. */
export function byStrength(a: Omit<Blob, 'outline'>, b: Omit<Blob, 'outline'>): number {
  return b.score - a.score || a.y - b.y || a.x - b.x;
}

function outlineAround(scores: Plane, window: Window, x: number, y: number, score: number): Blob['outline'] {
  const sorted = scores.filter((value, at) => at % 3 === 0 && !Number.isNaN(value)).sort();
  const ground = sorted[sorted.length >> 1] ?? score;
  const threshold = Math.min(score, ground + OUTLINE_LEVEL * (score - ground));
  const runs: Run[] = [];
  for (let row = 0; row < window.height; row++) {
    for (let column = 0; column < window.width; column++) {
      const start = column;
      while (column < window.width && scores[row * window.width + column] >= threshold) column++;
      if (column > start)
        runs.push({ y: window.y + row, start: window.x + start, end: window.x + column, label: 1 });
    }
  }
  const region = connectRuns(runs).find((own) =>
    own.some((run) => run.y === y && run.start <= x && x < run.end),
  ) as Run[];
  // Holes are left out: what lies inside a target's edge belongs to it.
  return traceOutline(maskOfRuns(region)).map(([outer]) => [outer]);
}

/** The strongest `most` peaks of one block that score above `floor`. */
export async function findBlobs(
  scores: RasterSource,
  { level, size }: PeakSearch,
  block: Window,
  floor: number,
  most: number,
): Promise<Blob[]> {
  const spacing = Math.max(2, Math.round(0.4 * size));
  const reach = Math.max(6, Math.round(1.6 * size));
  const around = intersect(growWindow(block, reach), wholeWindow(sizeAtLevel(scores.info, level)));
  const [plane] = await scores.read(around, level, [0]);
  const room = new Int32Array(plane.length);
  const scale = 2 ** level;
  return Array.from(
    room.subarray(0, scoreKernels.findPeaks(plane, around.width, around.height, spacing, floor, room)),
  )
    .map((at) => ({
      x: around.x + (at % around.width),
      y: around.y + Math.floor(at / around.width),
      score: plane[at],
    }))
    .filter(({ x, y }) => areaOf(intersect({ x, y, width: 1, height: 1 }, block)) > 0)
    .sort(byStrength)
    .slice(0, most)
    .map(({ x, y, score }) => {
      const window = intersect(growWindow({ x, y, width: 1, height: 1 }, reach), around);
      const outline = outlineAround(cropPlane(plane, around, window), window, x, y, score);
      const right = scores.info.width;
      const bottom = scores.info.height;
      return {
        x: Math.min(right - 1, x * scale + (scale >> 1)),
        y: Math.min(bottom - 1, y * scale + (scale >> 1)),
        score,
        outline: mapOutline(outline, ([across, down]) => [
          Math.min(right, across * scale),
          Math.min(bottom, down * scale),
        ]),
      };
    });
}

/** Drops each peak that lies within a stronger one's outline: they are one object. */
export function distinctBlobs(blobs: Blob[]): Blob[] {
  const kept: { blob: Blob; bounds: Window }[] = [];
  for (const blob of blobs.toSorted(byStrength)) {
    const { x, y } = blob;
    const isWithin = ({ blob: other, bounds }: (typeof kept)[number]): boolean =>
      x >= bounds.x &&
      x < bounds.x + bounds.width &&
      y >= bounds.y &&
      contains(other.outline, [x + 0.5, y + 0.5]);
    if (!kept.some(isWithin)) kept.push({ blob, bounds: boundsOf(blob.outline) });
  }
  return kept.map(({ blob }) => blob);
}

/** Blobs close enough together are measured from one read of this size at most, px. */
const SHARED_READ = 1024 ** 2;

/** Measures each blob against the ring around it, in each band. */
export async function describeBlobs(
  scene: RasterSource,
  blobs: Blob[],
  progress?: Progress,
): Promise<Candidate[]> {
  const { bands, gsd } = scene.info;
  const channels = channelsOf(
    bands,
    MOST_FEATURES,
    bandsWhere(bands, (band) => (bands.some(isMeasured) ? isMeasured(band) : true)),
  );
  const names = channels.map(({ bands: own, label }) => (own.length === 1 ? bands[own[0]].name : label));
  const read = (window: Window): Promise<Plane[]> =>
    readPadded(channelSource(scene, channels), window, 0, [...channels.keys()]);
  const whole = wholeWindow(scene.info);
  const everything = areaOf(whole) <= SHARED_READ && blobs.length > 0 ? await read(whole) : null;

  const candidates: Candidate[] = [];
  for (const blob of blobs) {
    progress?.(candidates.length / blobs.length);
    const mask = rasterise(blob.outline, whole);
    const ring = ringAround(mask);
    const window = everything ? whole : ring.window;
    const regions = [mask, ring].map((region) => pixelIndices(region, window));
    const contrasts = (everything ?? (await read(window))).map((plane) => {
      const [inside, around] = regions.map((indices) => new Moments().add(gather(plane, indices)));
      const difference = inside.mean - around.mean;
      // On flat ground the difference itself sets the scale, which keeps the contrast finite.
      return difference / Math.max(around.deviation, Math.abs(difference) / 100) || 0;
    });
    const sizes = contrasts.map(Math.abs);
    candidates.push({
      ...blob,
      pixels: countPixels(mask),
      sizeM: gsd && gsd * Math.max(mask.window.width, mask.window.height),
      band: names[sizes.indexOf(Math.max(...sizes))],
      contrasts: Object.fromEntries(names.map((name, at) => [name, contrasts[at]])),
    });
  }
  return candidates;
}
