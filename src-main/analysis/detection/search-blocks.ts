import type { Progress } from '#main/raster/blocks';
import { type HeldRows, widestHeld } from '#main/raster/held-rows';
import type { Candidate } from '#main/shared/detection/detection';
import type { RasterInfo, RasterSource } from '#main/shared/raster';
import {
  areaOf,
  blocksOf,
  finer,
  growWindow,
  intersect,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';
import { type Blob, byStrength, describeBlobs, findBlobs, type PeakSearch } from './candidates';
import { type PeakTally, tallyPeaks } from './peak-tally';

/** Large enough that a block's margin is a small part of its work, px. */
export const BLOCK_SIDE = 768;
/** A strip's rows are held while it is searched. It has as many blocks across as can be held, up to this. */
const STRIP_BLOCKS = 9;

export interface CandidateLimits {
  /** The most candidates to keep; by default `usualTop`. */
  top?: number;
  /** Only peaks above this score. */
  threshold?: number;
}

/** It grows with the side of what is searched: 32 for 256 x 256 px, and from 20 to 1,000. */
export function usualTop(info: Size, level: number): number {
  return Math.max(20, Math.min(1000, Math.round(Math.sqrt(areaOf(sizeAtLevel(info, level))) / 8)));
}

export interface Found {
  /** Strongest first. */
  candidates: Candidate[];
  peaks: PeakTally[];
  /** Where there was nothing to score, in the scene's pixels. */
  blanks: Window[];
}

/** Equal blocks of a scene's overview. They depend on its size alone, and so the candidates do too. */
export function searchBlocks(size: Size): Window[] {
  const side = (length: number): number => Math.ceil(length / Math.ceil(length / BLOCK_SIDE));
  return blocksOf(wholeWindow(size), { width: side(size.width), height: side(size.height) });
}

/** The blocks in at least `count` parts, where the rows allow it. Each part is a run of rows of one upright strip. */
export function searchParts(info: RasterInfo, { level, margin }: PeakSearch, count: number): Window[][] {
  const blocks = searchBlocks(sizeAtLevel(info, level));
  const [{ width, height }] = blocks;
  const across = blocks.filter(({ y }) => y === 0).length;
  const down = blocks.length / across;
  const fitting = Math.floor((widestHeld(info, level, height + 2 * margin) - 2 * margin) / width);
  const strips = Math.ceil(across / (fitting > 0 ? Math.min(STRIP_BLOCKS, fitting) : STRIP_BLOCKS));
  const runs = Math.min(down, Math.ceil(count / strips));
  const partOf = ({ x, y }: Window): number =>
    Math.floor((x / width / across) * strips) * runs + Math.floor((y / height / down) * runs);
  return [...new Set(blocks.map(partOf))].map((part) => blocks.filter((block) => partOf(block) === part));
}

/** Searches blocks row by row. The rows that they need are read once, and serve the scores and the contrasts alike. */
export async function findCandidates(
  rows: HeldRows,
  scores: RasterSource,
  search: PeakSearch,
  blocks: Window[],
  { top = usualTop(rows.info, search.level), threshold = -Infinity }: CandidateLimits,
  progress?: Progress,
): Promise<Found> {
  const left = Math.min(...blocks.map(({ x }) => x));
  const right = Math.max(...blocks.map(({ x, width }) => x + width));
  const peaks: PeakTally[] = [];
  const candidates: Candidate[] = [];
  const blanks: Window[] = [];
  // A blob is measured only as its rows are let go, by when most have been outranked.
  let waiting: Blob[] = [];
  const floor = (): number =>
    Math.max(threshold, [...candidates, ...waiting].sort(byStrength)[top - 1]?.score ?? -Infinity);
  async function describeWaiting(): Promise<void> {
    const least = floor();
    candidates.push(
      ...(await describeBlobs(
        rows,
        waiting.filter(({ score }) => score >= least),
        search,
      )),
    );
    candidates.sort(byStrength).splice(top);
    waiting = [];
  }
  for (const block of blocks) {
    progress?.(peaks.length / blocks.length);
    const needed = growWindow({ ...block, x: left, width: right - left }, search.margin);
    if (!rows.holds(needed)) {
      await describeWaiting();
      await rows.hold(needed);
    }
    const found = await findBlobs(scores, search, block, floor(), top);
    waiting.push(...found.blobs);
    blanks.push(
      ...found.blanks.map((blank) => intersect(finer(blank, 2 ** search.level), wholeWindow(rows.info))),
    );
    peaks.push(tallyPeaks(found.peaks));
  }
  await describeWaiting();
  return { candidates, peaks, blanks };
}
