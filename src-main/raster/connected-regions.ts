import { groupBy } from '#main/shared/group-by';
import { emptyMask, type Mask } from './mask';

/** Pixels of one row and one label, from `start` up to but not including `end`. */
export interface Run {
  y: number;
  start: number;
  end: number;
  label: number;
}

/** Joins runs, given in reading order, into 8-connected regions of one label, in reading order too. */
export function connectRuns(runs: Run[]): Run[][] {
  const parents = Int32Array.from(runs, (_, index) => index);
  const rootOf = (index: number): number => {
    let root = index;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };

  let above = 0;
  for (const [index, { y, start, end, label }] of runs.entries()) {
    while (runs[above].y < y - 1 || (runs[above].y === y - 1 && runs[above].end < start)) above++;
    for (let other = above; runs[other].y === y - 1 && runs[other].start <= end; other++) {
      if (runs[other].label === label) parents[rootOf(other)] = rootOf(index);
    }
  }

  return [...groupBy(runs, (_, index) => rootOf(index)).values()];
}

export function pixelsInRuns(runs: Run[]): number {
  return runs.reduce((sum, run) => sum + run.end - run.start, 0);
}

export function maskOfRuns(runs: Run[]): Mask {
  const x = runs.reduce((left, run) => Math.min(left, run.start), Infinity);
  const width = runs.reduce((right, run) => Math.max(right, run.end), -Infinity) - x;
  const top = runs[0].y;
  const mask = emptyMask({ x, y: top, width, height: runs[runs.length - 1].y + 1 - top });
  for (const { y, start, end } of runs)
    mask.cells.fill(1, (y - top) * width + start - x, (y - top) * width + end - x);
  return mask;
}
