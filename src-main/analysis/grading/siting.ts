import type { Progress } from '#main/raster/blocks';
import { ringAround } from '#main/raster/mask';
import {
  type BetterSpot,
  EVERY_OBSERVER,
  type GradeSettings,
  letterOf,
  type Observer,
} from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import type { Point } from '#main/shared/target';
import {
  areaOf,
  blocksOf,
  growWindow,
  holds,
  intersect,
  type Size,
  type Window,
  wholeWindow,
} from '#main/shared/window';
import { absoluteGrade, FEWEST_PATCHES, usualDistances } from './calibration';
import { wayBetween } from './directions';
import type { GradedScene } from './graded-scene';
import { isPartial, type Judgement, judgeTarget } from './judge-shape';
import { compareWithRing, naturalPatches, RING_SHARE } from './natural-patches';

const MOST_CELLS = 40_000;
const SMALLEST_STEP = 8;
/** Natural patches come from a block of this side, as they do from a target's background window. */
const BLOCK_SIDE = 512;
/** A better spot is sought this many cells each way. */
const SPOT_REACH = 20;
const HIGHEST_SCORE = 6;

/** The cell size for a scene, and blocks of whole cells. A capture is one block. */
export function sitingGrid(scene: Size): { step: number; blocks: Window[] } {
  const step = Math.max(SMALLEST_STEP, 2 ** Math.ceil(Math.log2(Math.sqrt(areaOf(scene) / MOST_CELLS))));
  const side = Math.max(
    step,
    Math.max(scene.width, scene.height) <= 2 * BLOCK_SIDE ? 2 * BLOCK_SIDE : BLOCK_SIDE,
  );
  return { step, blocks: blocksOf(wholeWindow(scene), { width: side, height: side }) };
}

export interface SitedScore {
  at: Point;
  score: number;
}

/** A target that can be put down elsewhere in its scene, with its own pixels unchanged. */
export class MovableTarget {
  /** How far its ring reaches from its middle, px. */
  private readonly reach: number;

  private constructor(
    private readonly scene: GradedScene,
    private readonly judgement: Judgement,
    private readonly settings: GradeSettings,
    /** The positions, among the scene's observers, of those that count. */
    private readonly counted: number[],
    private readonly partial: boolean,
  ) {
    const { width, height } = ringAround(judgement.shape).window;
    this.reach = Math.ceil(Math.max(width, height) / 2);
  }

  /** It is moved as its worst observer judged it. Gives the reason where it cannot be. */
  static async of(
    scene: GradedScene,
    index: number,
    settings: GradeSettings,
    observers: Observer[] = EVERY_OBSERVER,
  ): Promise<MovableTarget | string> {
    const around = scene.marked.surroundings(index);
    if (!around || around.level > 0)
      return 'A siting map needs a target inside the scene, under 2,048 px a side.';
    const judgements = await judgeTarget(scene, around, settings);
    if (typeof judgements === 'string') return judgements;
    const counted = [...judgements.keys()].filter((at) => observers.includes(scene.observers[at].observer));
    const scoreOf = (at: number): number => judgements[at].grades[at].score;
    const [worst] = counted.toSorted((a, b) => scoreOf(a) - scoreOf(b));
    const partial = await isPartial(scene, around, judgements);
    return new MovableTarget(scene, judgements[worst], settings, counted, partial);
  }

  /** Its worst observer's score with its middle at each of some pixels that are free ground. */
  async scoresAt(places: Point[], progress?: Progress): Promise<SitedScore[]> {
    const scores: SitedScore[] = [];
    for (const block of sitingGrid(this.scene.source.info).blocks) {
      progress?.(scores.length / places.length);
      scores.push(...(await this.scoresIn(block, places)));
    }
    return scores;
  }

  /** The same for those of the places that lie in one block of the siting grid. */
  async scoresIn(block: Window, places: Point[]): Promise<SitedScore[]> {
    const inBlock = places.filter((place) => holds(block, place));
    if (inBlock.length === 0) return [];
    const { stencil, patch } = this.judgement;
    const { weights, seed } = this.settings;
    const whole = wholeWindow(this.scene.source.info);
    const ground = await this.scene.ground(intersect(growWindow(block, this.reach), whole), 0);
    const natural = naturalPatches(ground, stencil, ground.window, seed);
    if (natural.length < FEWEST_PATCHES) return [];
    const usual = ground.observers.map((_, at) =>
      usualDistances(natural.map(({ distances }) => distances[at])),
    );
    return inBlock.flatMap((place) => {
      const [x, y] = place;
      if (!ground.free[(y - ground.window.y) * ground.window.width + x - ground.window.x]) return [];
      const left = x - (stencil.bounds.width >> 1);
      const top = y - (stencil.bounds.height >> 1);
      const there = compareWithRing(ground, stencil, patch, left, top, RING_SHARE);
      if (!there) return [];
      const each = this.counted.map((at) => absoluteGrade(there.distances[at], usual[at], weights).score);
      return { at: place, score: Math.min(...each) };
    });
  }

  /** Its worst observer's score where it stands. */
  private get score(): number {
    return Math.min(...this.counted.map((at) => this.judgement.grades[at].score));
  }

  private get middle(): Point {
    const { x, y, width, height } = this.judgement.shape.window;
    return [x + width / 2, y + height / 2];
  }

  /** The cells of the siting map among which a better spot is sought. */
  placesNear(): Point[] {
    // A part cannot show that the whole would be hidden.
    if (this.partial || this.score > HIGHEST_SCORE - 1) return [];
    const whole = wholeWindow(this.scene.source.info);
    const { step } = sitingGrid(whole);
    const [x, y] = this.middle.map((value) => step * Math.floor(value / step));
    const near = growWindow({ x, y, width: step, height: step }, SPOT_REACH * step);
    return cellMiddles([intersect(near, whole)], step);
  }

  /**
   * The nearest of the best of those cells, by their scores, if that is a whole class better. A cell counts
   * for no more than the worst within its ring. Otherwise every edge, such as a road's, would be a good spot, since a
   * ring that holds two kinds of ground makes anything look natural.
   */
  betterSpot(scores: SitedScore[]): BetterSpot | null {
    const { score, middle: from } = this;
    const { step } = sitingGrid(this.scene.source.info);
    const byPlace = new Map(scores.map(({ at, score: there }) => [at.join(), there]));
    const cells = Math.ceil(this.reach / step);
    const offsets = Array.from({ length: 2 * cells + 1 }, (_, at) => (at - cells) * step);
    const spots = scores.flatMap(({ at, score: there }) => {
      if (there < score + 1) return [];
      const assured = Math.min(
        ...offsets.flatMap((right) =>
          offsets.map((down) => byPlace.get([at[0] + right, at[1] + down].join()) ?? 0),
        ),
      );
      const distance = Math.hypot(at[0] - from[0], at[1] - from[1]);
      return assured >= score + 1 ? [{ at, grade: letterOf(assured), distance }] : [];
    });
    const [best] = spots.sort((a, b) => a.grade.localeCompare(b.grade) || a.distance - b.distance);
    return best
      ? { at: best.at, grade: best.grade, way: wayBetween(this.scene.source.info, from, best.at) }
      : null;
  }
}

function cellMiddles(blocks: Window[], step: number): Point[] {
  return blocks
    .flatMap((block) => blocksOf(block, { width: step, height: step }))
    .map(({ x, y, width, height }) => [x + (width >> 1), y + (height >> 1)]);
}

/** The score that a target would earn at the middle of each cell of some blocks. */
export async function sitingScores(
  scene: GradedScene,
  index: number,
  blocks: Window[],
  settings: GradeSettings,
  progress?: Progress,
): Promise<SitedScore[]> {
  const target = await MovableTarget.of(scene, index, settings);
  if (typeof target === 'string') throw new InputError(target);
  return target.scoresAt(cellMiddles(blocks, sitingGrid(scene.source.info).step), progress);
}

/** Where each of some targets would be better hidden from some observers; null if the siting map has no such place near it. */
export async function findBetterSpots(
  scene: GradedScene,
  indices: number[],
  settings: GradeSettings,
  { observers, progress }: { observers?: Observer[]; progress?: Progress } = {},
): Promise<(BetterSpot | null)[]> {
  const searches: { target: MovableTarget | null; places: Point[]; scores: SitedScore[] }[] = [];
  for (const index of indices) {
    progress?.(0);
    const found = await MovableTarget.of(scene, index, settings, observers);
    const target = typeof found === 'string' ? null : found;
    searches.push({ target, places: target?.placesNear() ?? [], scores: [] });
  }
  // Block by block, since each target's search covers more ground than a cache holds.
  const { blocks } = sitingGrid(scene.source.info);
  for (const [done, block] of blocks.entries()) {
    for (const { target, places, scores } of searches) {
      progress?.(done / blocks.length);
      scores.push(...((await target?.scoresIn(block, places)) ?? []));
    }
  }
  return searches.map(({ target, scores }) => target?.betterSpot(scores) ?? null);
}
