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
  private constructor(
    private readonly scene: GradedScene,
    private readonly judgement: Judgement,
    private readonly settings: GradeSettings,
    /** The positions, among the scene's observers, of those that count. */
    private readonly counted: number[],
    private readonly partial: boolean,
  ) {}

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

  /** How far its ring reaches from its middle, px. */
  private get reach(): number {
    const { width, height } = ringAround(this.judgement.shape).window;
    return Math.ceil(Math.max(width, height) / 2);
  }

  /** Its worst observer's score with its middle at each of some pixels that are free ground. */
  async scoresAt(places: Point[], progress?: Progress): Promise<SitedScore[]> {
    const { stencil, patch } = this.judgement;
    const { weights, seed } = this.settings;
    const whole = wholeWindow(this.scene.source.info);
    const { reach } = this;
    const scores: SitedScore[] = [];
    for (const block of sitingGrid(whole).blocks) {
      const inBlock = places.filter(([x, y]) => areaOf(intersect(block, { x, y, width: 1, height: 1 })) > 0);
      if (inBlock.length === 0) continue;
      const ground = await this.scene.ground(intersect(growWindow(block, reach), whole), 0);
      const natural = naturalPatches(ground, stencil, ground.window, seed);
      if (natural.length < FEWEST_PATCHES) continue;
      const usual = ground.observers.map((_, at) =>
        usualDistances(natural.map(({ distances }) => distances[at])),
      );
      for (const place of inBlock) {
        const [x, y] = place;
        progress?.(scores.length / places.length);
        if (!ground.free[(y - ground.window.y) * ground.window.width + x - ground.window.x]) continue;
        const left = x - (stencil.bounds.width >> 1);
        const top = y - (stencil.bounds.height >> 1);
        const there = compareWithRing(ground, stencil, patch, left, top, RING_SHARE);
        if (!there) continue;
        const each = this.counted.map((at) => absoluteGrade(there.distances[at], usual[at], weights).score);
        scores.push({ at: place, score: Math.min(...each) });
      }
    }
    return scores;
  }

  /**
   * The nearest of the best cells of the siting map around it, if that is a whole class better. A cell counts
   * for no more than the worst within its ring. Otherwise every edge, such as a road's, would be a good spot, since a
   * ring that holds two kinds of ground makes anything look natural.
   */
  async betterSpot(): Promise<BetterSpot | null> {
    const score = Math.min(...this.counted.map((at) => this.judgement.grades[at].score));
    // A part cannot show that the whole would be hidden.
    if (this.partial || score > HIGHEST_SCORE - 1) return null;
    const whole = wholeWindow(this.scene.source.info);
    const { step } = sitingGrid(whole);
    const { x, y, width, height } = this.judgement.shape.window;
    const from: Point = [x + width / 2, y + height / 2];
    const [left, top] = from.map((value) => step * Math.floor(value / step));
    const near = intersect(
      growWindow({ x: left, y: top, width: step, height: step }, SPOT_REACH * step),
      whole,
    );
    const scores = await this.scoresAt(cellMiddles([near], step));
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

/** Where a target would be better hidden from some observers; null if the siting map has no such place near it. */
export async function findBetterSpot(
  scene: GradedScene,
  index: number,
  settings: GradeSettings,
  observers?: Observer[],
): Promise<BetterSpot | null> {
  const target = await MovableTarget.of(scene, index, settings, observers);
  return typeof target === 'string' ? null : target.betterSpot();
}
