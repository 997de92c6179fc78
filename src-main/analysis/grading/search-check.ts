import { LRUCache } from 'lru-cache';
import { gather, type Mask, pixelIndices } from '#main/raster/mask';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import type { Plane, RasterSource } from '#main/shared/raster';
import {
  areaOf,
  blocksOf,
  intersect,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';
import { type FittedDetector, FlatSceneError, fitDetector } from '../detection/fit-detector';
import { scoreMap } from '../detection/score-map';
import type { MarkedScene } from '../visibility/surroundings';

/** A scene is searched in equal blocks of about this side, px. Their grid does not depend on what is marked. */
const BLOCK_SIDE = 640;
/** Two rows of blocks across a batch of targets, and those beside it. */
const BLOCKS_KEPT = 14;
/** A prime, so that the sample of plain ground does not fall in a few columns. */
const GROUND_STEP = 7;

interface SearchedBlock {
  scores: Plane;
  /** Scores of ground that is free of targets, from low to high. */
  plain: Plane;
}

/** The size of the blocks that a scene is searched in. */
export function searchBlock({ width, height }: Size): Size {
  const side = (length: number): number => Math.ceil(length / Math.max(1, Math.round(length / BLOCK_SIDE)));
  return { width: side(width), height: side(height) };
}

/** Fits the default detector to a scene; null where nothing can stand out. */
export type FitSearch = (source: RasterSource) => Promise<FittedDetector | null>;

export const fitSearch: FitSearch = (source) =>
  fitDetector(source, DEFAULT_DETECTOR).catch((error: unknown) => {
    if (error instanceof FlatSceneError) return null;
    throw error;
  });

/** What the default detector makes of a scene's targets. It learns from this scene alone, when first asked. */
export class SearchCheck {
  private scores?: Promise<RasterSource | null>;
  private readonly searched = new LRUCache<string, SearchedBlock>({ max: BLOCKS_KEPT });

  constructor(
    private readonly source: RasterSource,
    private readonly marked: MarkedScene,
    private readonly fit: FitSearch,
  ) {}

  /** The share of the plain ground around a target that scores as high as its best pixel; 1 where nothing can stand out. */
  async rivals(target: Mask, level: number): Promise<number> {
    this.scores ??= this.fit(this.source).then((fitted) => fitted && scoreMap(this.source, fitted));
    const map = await this.scores;
    if (!map) return 1;
    const scene = wholeWindow(sizeAtLevel(map.info, level));
    let fewest = 1;
    for (const block of blocksOf(scene, searchBlock(scene))) {
      if (areaOf(intersect(block, target.window)) === 0) continue;
      const { scores, plain } = await this.search(map, block, level);
      const own = gather(scores, pixelIndices(target, block));
      const peak = own.reduce(
        (most, score) => (Number.isNaN(score) ? most : Math.max(score, most)),
        -Infinity,
      );
      const asHigh = plain.length - 1 - plain.findLastIndex((score) => score < peak);
      if (plain.length) fewest = Math.min(fewest, asHigh / plain.length);
    }
    return fewest;
  }

  private async search(map: RasterSource, block: Window, level: number): Promise<SearchedBlock> {
    const key = `${block.x} ${block.y} ${level}`;
    const kept = this.searched.get(key);
    if (kept) return kept;
    const [scores] = await map.read(block, level, [0]);
    const { cells } = this.marked.occupied(block, level);
    const plain: number[] = [];
    for (let at = 0; at < cells.length; at += GROUND_STEP)
      if (!cells[at] && !Number.isNaN(scores[at])) plain.push(scores[at]);
    const found = { scores, plain: new Float32Array(plain).sort() };
    this.searched.set(key, found);
    return found;
  }
}
