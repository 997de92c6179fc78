import { cropPlane } from '#main/formats/planes';
import { scoreKernels } from '#main/kernels/scores';
import { readPadded } from '#main/raster/blocks';
import { emptyMask, fillOutline, gather, pixelIndices, rasterise, ringAround } from '#main/raster/mask';
import { Moments } from '#main/raster/moments';
import { bandsWhere, isMeasured } from '#main/shared/band';
import { channelsOf } from '#main/shared/channels';
import type { Candidate } from '#main/shared/detection/detection';
import { boundsOf, mapOutline, signedArea } from '#main/shared/outline';
import type { RasterSource } from '#main/shared/raster';
import {
  growWindow,
  holds,
  intersect,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';
import { channelSource } from '../channel-source';
import { blanksIn } from './blanks';
import type { FittedDetector } from './fit-detector';
import { RECIPES } from './recipes';
import { MOST_FEATURES } from './reduction';
import { objectIn, outerOutline, REGION_LEVEL, regionOfPeak } from './regions';
import { reachOf } from './score-map';

/** A peak of the scores and the outline around it. */
export type Blob = Pick<Candidate, 'x' | 'y' | 'score' | 'outline'>;

/** How peaks are found and outlined. Lengths are in the pixels of `level`. */
export interface PeakSearch {
  level: number;
  /** A peak is the highest within `spacing`, and its outline lies within `reach`. */
  spacing: number;
  reach: number;
  /** As in a recipe. */
  joinedAbove: number;
  /** Whether the scores are pooled, and so spread past an object's edge. */
  isPooled: boolean;
  /** How much of the scene around a block its peaks depend on. */
  margin: number;
}

export function peakSearchOf({ level, size, scorer }: FittedDetector): PeakSearch {
  const isPooled = scorer.kind === 'default';
  const { spacing, joinedAbove } = isPooled
    ? RECIPES[scorer.model.kind]
    : { spacing: Math.max(2, Math.round(0.4 * size)), joinedAbove: REGION_LEVEL };
  const reach = Math.max(isPooled ? 20 : 6, Math.round(1.6 * size));
  const scored = reachOf(scorer);
  return {
    level,
    spacing,
    reach,
    joinedAbove,
    isPooled,
    margin: reach + spacing + scored.reach + scored.grid,
  };
}

/** Strongest first; ties go by place, so that the order never depends on blocks. */
export function byStrength(a: Omit<Blob, 'outline'>, b: Omit<Blob, 'outline'>): number {
  return b.score - a.score || a.y - b.y || a.x - b.x;
}

/**
 * The strongest `most` objects of one block that score above `floor`, in the pixels of `level`, and the scores of all
 * its peaks from the top. A peak within a stronger one's outline is the same object, even across the block's edge.
 */
export async function findBlobs(
  scores: RasterSource,
  { level, spacing, reach, joinedAbove }: PeakSearch,
  block: Window,
  floor: number,
  most: number,
): Promise<{ blobs: Blob[]; peaks: Float32Array; blanks: Window[] }> {
  const around = intersect(growWindow(block, reach + spacing), wholeWindow(sizeAtLevel(scores.info, level)));
  const [plane] = await scores.read(around, level, [0]);
  const room = new Int32Array(Math.ceil(around.width / 2) * Math.ceil(around.height / 2));
  const places = room.subarray(
    0,
    scoreKernels.findPeaks(plane, around.width, around.height, spacing, -Infinity, room),
  );
  const taken = emptyMask(around);
  const claiming = growWindow(block, reach);
  const blobs: Blob[] = [];
  const peaks: number[] = [];
  for (const at of Array.from(places).sort((a, b) => plane[b] - plane[a] || a - b)) {
    const x = around.x + (at % around.width);
    const y = around.y + Math.floor(at / around.width);
    const score = plane[at];
    const isOwn = holds(block, [x, y]);
    if (isOwn) peaks.push(score);
    if (score <= floor || blobs.length === most || taken.cells[at] || !holds(claiming, [x, y])) continue;
    const window = intersect(growWindow({ x, y, width: 1, height: 1 }, reach), around);
    const peak = (y - window.y) * window.width + x - window.x;
    const outline = outerOutline(regionOfPeak(cropPlane(plane, around, window), window, peak, joinedAbove));
    fillOutline(taken, outline, 1);
    if (isOwn) blobs.push({ x, y, score, outline });
  }
  return { blobs, peaks: new Float32Array(peaks), blanks: blanksIn(plane, around, block) };
}

function inScenePixels({ x, y, score, outline }: Blob, level: number, { width, height }: Size): Blob {
  const scale = 2 ** level;
  return {
    x: Math.min(width - 1, x * scale + (scale >> 1)),
    y: Math.min(height - 1, y * scale + (scale >> 1)),
    score,
    outline: mapOutline(outline, ([across, down]) => [
      Math.min(width, across * scale),
      Math.min(height, down * scale),
    ]),
  };
}

/** Measures each blob against the ring around it, in each band, on the overview that it was found on. */
export async function describeBlobs(
  scene: RasterSource,
  blobs: Blob[],
  { level, isPooled }: PeakSearch,
): Promise<Candidate[]> {
  const { bands, gsd } = scene.info;
  const channels = channelsOf(
    bands,
    MOST_FEATURES,
    bandsWhere(bands, (band) => (bands.some(isMeasured) ? isMeasured(band) : true)),
  );
  const names = channels.map(({ bands: own, label }) => (own.length === 1 ? bands[own[0]].name : label));
  const source = channelSource(scene, channels);
  const whole = wholeWindow(sizeAtLevel(scene.info, level));

  const candidates: Candidate[] = [];
  for (const blob of blobs) {
    const region = rasterise(blob.outline, whole);
    const ring = ringAround(region);
    const planes = await readPadded(source, ring.window, level, [...channels.keys()]);
    const object = isPooled ? objectIn(planes, region, ring, { x: blob.x, y: blob.y }) : null;
    const regions = [object?.mask ?? region, ring].map((mask) => pixelIndices(mask, ring.window));
    const contrasts = planes.map((plane) => {
      const [inside, around] = regions.map((indices) => new Moments().add(gather(plane, indices)));
      const difference = inside.mean - around.mean;
      // On flat ground the difference itself sets the scale, which keeps the contrast finite.
      return difference / Math.max(around.deviation, Math.abs(difference) / 100) || 0;
    });
    const sizes = contrasts.map(Math.abs);
    const tight = object ? { ...blob, x: object.x, y: object.y, outline: outerOutline(object.mask) } : blob;
    const found = inScenePixels(tight, level, scene.info);
    const { width, height } = boundsOf(found.outline);
    candidates.push({
      ...found,
      pixels: found.outline.reduce((sum, [outer]) => sum + Math.abs(signedArea(outer)), 0),
      sizeM: gsd && gsd * Math.max(width, height),
      band: names[sizes.indexOf(Math.max(...sizes))],
      contrasts: Object.fromEntries(names.map((name, at) => [name, contrasts[at]])),
    });
  }
  return candidates;
}
