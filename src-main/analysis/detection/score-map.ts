import { copyOverlap, cropPlane, reducePlane } from '#main/formats/planes';
import { scoreKernels } from '#main/kernels/scores';
import { squaredNorms } from '#main/learning/gaussian';
import { BLOCK_SAMPLES } from '#main/raster/blocks';
import { createBand } from '#main/shared/band';
import { LIVE_AT_ANY_ZOOM } from '#main/shared/detection/detection';
import type { Plane, RasterSource } from '#main/shared/raster';
import {
  alignOutward,
  areaOf,
  blocksOf,
  coarser,
  finer,
  growWindow,
  intersect,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';
import { channelSource } from '../channel-source';
import { localRx, scoreMatch } from './classical-detectors';
import { defaultFeatures, defaultReach, scoreDefault } from './default-detector';
import type { FittedDetector, Scorer } from './fit-detector';
import { MOST_FEATURES } from './reduction';

/** Zoomed out further than this, a tile would need too much of the scene to be scored while the user waits. */
const LIVE_LEVELS = 1;
/** Holds a block of a search with its margin, px. */
const LARGEST_BLOCK = 864;

/** How far a score looks, px, and the grid that reads start on. */
export function reachOf(scorer: Scorer): { reach: number; grid: number } {
  if (scorer.kind === 'default') return defaultReach(scorer.model);
  return { reach: scorer.kind === 'local-rx' ? scorer.windows[1] >> 1 : 0, grid: 1 };
}

/** The scores of `block`, from planes that cover `around`. */
function scorePlanes(scorer: Scorer, planes: Plane[], around: Window, block: Window): Plane {
  switch (scorer.kind) {
    case 'default':
      return scoreDefault(scorer.model, planes, around, {
        ...block,
        x: block.x - around.x,
        y: block.y - around.y,
      });
    case 'rx':
      return squaredNorms(planes, scorer.whitening);
    case 'local-rx':
      return cropPlane(localRx(planes, around, scorer.features, scorer.windows), around, block);
    case 'match':
      return scoreMatch(scorer.model, planes);
  }
}

function enlarge(plane: Plane, from: Window, to: Window, factor: number): Plane {
  const out = new Float32Array(areaOf(to));
  for (let row = 0, at = 0; row < to.height; row++) {
    const start = (Math.floor((to.y + row) / factor) - from.y) * from.width - from.x;
    for (let column = 0; column < to.width; column++)
      out[at++] = plane[start + Math.floor((to.x + column) / factor)];
  }
  return out;
}

/** Whether a scene is small enough, on the overview that a detector works on, to be scored whole while the user waits. */
export function isLiveAtAnyZoom(scene: Size, level: number): boolean {
  return areaOf(sizeAtLevel(scene, level)) <= LIVE_AT_ANY_ZOOM;
}

/**
 * A detector's scores, computed as they are read. They are the same whatever the window. With `keep`, a small scene is
 * scored whole, once.
 */
export function scoreMap(
  scene: RasterSource,
  { channels, level: own, fill, scorer }: FittedDetector,
  keep?: (scoreAll: () => Promise<Plane>) => Promise<Plane>,
): RasterSource {
  const source = channelSource(scene, channels);
  const whole = wholeWindow(sizeAtLevel(scene.info, own));
  const { reach, grid } = reachOf(scorer);
  const planeCount = scorer.kind === 'default' ? Math.min(MOST_FEATURES, channels.length) : channels.length;
  const side = Math.max(
    256,
    Math.min(LARGEST_BLOCK, Math.floor(Math.sqrt((2 * BLOCK_SAMPLES) / planeCount))),
  );
  const kept = isLiveAtAnyZoom(scene.info, own) ? keep : undefined;

  async function readPart(window: Window): Promise<Plane[]> {
    const planes = await source.read(window, own, [...channels.keys()]);
    if (fill) scoreKernels.clearFill(planes, fill);
    return scorer.kind === 'default' ? defaultFeatures(scorer.model, planes) : planes;
  }

  /** A cube's bands would not fit in memory, so they become features a few rows at a time. */
  async function readPlanes(window: Window): Promise<Plane[]> {
    if (planeCount === channels.length) return readPart(window);
    const height = Math.ceil(BLOCK_SAMPLES / channels.length / window.width);
    const planes: Plane[] = [];
    for (const rows of blocksOf(window, { width: window.width, height })) {
      for (const [at, part] of (await readPart(rows)).entries()) {
        planes[at] ??= new Float32Array(areaOf(window));
        copyOverlap(part, rows, planes[at], window);
      }
    }
    return planes;
  }

  async function compute(window: Window): Promise<Plane> {
    const scores = new Float32Array(areaOf(window));
    for (const block of blocksOf(window, { width: side, height: side })) {
      const around = intersect(alignOutward(growWindow(block, reach), grid), whole);
      copyOverlap(scorePlanes(scorer, await readPlanes(around), around, block), block, scores, window);
    }
    return scores;
  }

  async function score(window: Window): Promise<Plane> {
    return kept ? cropPlane(await kept(() => compute(whole)), whole, window) : compute(window);
  }

  async function read(window: Window, level: number): Promise<Plane> {
    const factor = 2 ** Math.abs(level - own);
    if (level === own) return score(window);
    if (level < own)
      return enlarge(await score(coarser(window, factor)), coarser(window, factor), window, factor);
    const needed = intersect(finer(window, factor), whole);
    if (level > own + LIVE_LEVELS && areaOf(needed) > LIVE_AT_ANY_ZOOM)
      return new Float32Array(areaOf(window)).fill(Number.NaN);
    return reducePlane(await score(needed), needed, level - own);
  }

  return {
    info: { ...scene.info, bands: [createBand('score', { role: 'derived' })] },
    read: async (window, level, bands) => Promise.all(bands.map(() => read(window, level))),
  };
}
