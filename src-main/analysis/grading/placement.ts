import type { Progress } from '#main/raster/blocks';
import { ringAround } from '#main/raster/mask';
import type { GradeSettings } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import type { RasterSource } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import {
  areaOf,
  blocksOf,
  growWindow,
  intersect,
  type Size,
  type Window,
  wholeWindow,
} from '#main/shared/window';
import { absoluteGrade, FEWEST_PATCHES, usualDistances } from './calibration';
import { FEWEST_TARGET_PIXELS, GradedScene } from './grade-targets';
import { compareWithRing, naturalPatches, RING_SHARE, stencilOf } from './natural-patches';

const MOST_CELLS = 40_000;
const SMALLEST_STEP = 8;
/** Natural patches come from a block of this side, as they do from a target's background window. */
const BLOCK_SIDE = 512;

/** The cell size for a scene, and blocks of whole cells. A capture is one block. */
export function placementGrid(scene: Size): { step: number; blocks: Window[] } {
  const step = Math.max(SMALLEST_STEP, 2 ** Math.ceil(Math.log2(Math.sqrt(areaOf(scene) / MOST_CELLS))));
  const side = Math.max(
    step,
    Math.max(scene.width, scene.height) <= 2 * BLOCK_SIDE ? 2 * BLOCK_SIDE : BLOCK_SIDE,
  );
  return { step, blocks: blocksOf(wholeWindow(scene), { width: side, height: side }) };
}

export interface PlacedScore {
  column: number;
  row: number;
  score: number;
}

/** The score that a target would earn at the middle of each cell of some blocks, with its own pixels unchanged. */
export async function placementScores(
  source: RasterSource,
  shapes: TargetShape[],
  index: number,
  blocks: Window[],
  { weights, seed }: GradeSettings,
  progress?: Progress,
): Promise<PlacedScore[]> {
  const scene = new GradedScene(source, shapes);
  const around = scene.marked.surroundings(index);
  if (!around || around.level > 0)
    throw new InputError('A placement map needs a target inside the scene, under 2,048 px a side.');
  const views = scene.views.slice(0, 1);
  const ring = ringAround(around.target);
  const stencil = stencilOf({ target: around.target, ring }, scene.channels.length);
  const home = await scene.ground(around.window, 0, views);
  const found = home.patch(
    stencil.inner,
    stencil.bounds.x,
    stencil.bounds.y,
    home.valid,
    FEWEST_TARGET_PIXELS,
  );
  if (!found) throw new InputError('The target has too few valid pixels for a placement map.');
  const patch = { ...found, values: found.values.map((values) => values.slice()) };

  const whole = wholeWindow(source.info);
  const { step } = placementGrid(source.info);
  const scores: PlacedScore[] = [];
  for (const [done, block] of blocks.entries()) {
    const reach = Math.ceil(Math.max(ring.window.width, ring.window.height) / 2);
    const ground = await scene.ground(intersect(growWindow(block, reach), whole), 0, views);
    const natural = naturalPatches(ground, stencil, ground.window, seed);
    if (natural.length < FEWEST_PATCHES) continue;
    const usual = usualDistances(natural.map(({ distances }) => distances[0]));
    const cells = blocksOf(block, { width: step, height: step });
    for (const [at, cell] of cells.entries()) {
      progress?.((done + at / cells.length) / blocks.length);
      const middleX = cell.x + (cell.width >> 1);
      const middleY = cell.y + (cell.height >> 1);
      if (!ground.valid[(middleY - ground.window.y) * ground.window.width + middleX - ground.window.x])
        continue;
      const there = compareWithRing(
        ground,
        stencil,
        patch,
        middleX - (stencil.bounds.width >> 1),
        middleY - (stencil.bounds.height >> 1),
        RING_SHARE,
      );
      if (there)
        scores.push({
          column: cell.x / step,
          row: cell.y / step,
          score: absoluteGrade(there.distances[0], usual, weights).score,
        });
    }
  }
  return scores;
}
