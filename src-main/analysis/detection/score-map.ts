import { copyOverlap, cropPlane, reducePlane } from '#main/formats/planes';
import { scoreKernels } from '#main/kernels/scores';
import { squaredNorms } from '#main/learning/gaussian';
import { BLOCK_SAMPLES } from '#main/raster/blocks';
import { createBand } from '#main/shared/band';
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
import { defaultReach, scoreDefault } from './default-detector';
import type { FittedDetector, Scorer } from './fit-detector';

/** Zoomed out further than this, a tile would need too much of the scene to be scored while the user waits. */
const LIVE_LEVELS = 1;

function reachOf(scorer: Scorer): { reach: number; grid: number } {
  if (scorer.kind === 'default') return defaultReach(scorer.model);
  return { reach: scorer.kind === 'local-rx' ? scorer.windows[1] >> 1 : 0, grid: 1 };
}

function scorePlanes(scorer: Scorer, planes: Plane[], size: Size): Plane {
  switch (scorer.kind) {
    case 'default':
      return scoreDefault(scorer.model, planes, size);
    case 'rx':
      return squaredNorms(planes, scorer.whitening);
    case 'local-rx':
      return localRx(planes, size, scorer.features, scorer.windows);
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

/** A detector's scores, computed as they are read. They are the same whatever the window. */
export function scoreMap(
  scene: RasterSource,
  { channels, level: own, fill, scorer }: FittedDetector,
): RasterSource {
  const source = channelSource(scene, channels);
  const whole = wholeWindow(sizeAtLevel(scene.info, own));
  const { reach, grid } = reachOf(scorer);
  const side = Math.max(256, Math.min(1280, Math.floor(Math.sqrt((2 * BLOCK_SAMPLES) / channels.length))));

  async function score(window: Window): Promise<Plane> {
    const scores = new Float32Array(areaOf(window));
    for (const block of blocksOf(window, { width: side, height: side })) {
      const around = intersect(alignOutward(growWindow(block, reach), grid), whole);
      const planes = await source.read(around, own, [...channels.keys()]);
      if (fill) scoreKernels.clearFill(planes, fill);
      copyOverlap(cropPlane(scorePlanes(scorer, planes, around), around, block), block, scores, window);
    }
    return scores;
  }

  async function read(window: Window, level: number): Promise<Plane> {
    const factor = 2 ** Math.abs(level - own);
    if (level === own) return score(window);
    if (level < own)
      return enlarge(await score(coarser(window, factor)), coarser(window, factor), window, factor);
    const needed = intersect(finer(window, factor), whole);
    if (level > own + LIVE_LEVELS && areaOf(needed) > side ** 2)
      return new Float32Array(areaOf(window)).fill(Number.NaN);
    return reducePlane(await score(needed), needed, level - own);
  }

  return {
    info: { ...scene.info, bands: [createBand('score', { role: 'derived' })] },
    read: async (window, level, bands) => Promise.all(bands.map(() => read(window, level))),
  };
}
