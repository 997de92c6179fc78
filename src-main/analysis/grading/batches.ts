import Flatbush from 'flatbush';
import { groupBy } from '#main/shared/group-by';
import { growWindow, type Size, type Window } from '#main/shared/window';
import { searchBlock } from './search-check';

/** No grade looks at targets further away than this, px, plus twice the target's own size. */
const NEIGHBOURHOOD = 1024;
/** A batch lies within a square of this many search blocks a side, so that its pixels stay in a thread's cache. */
const BATCH_BLOCKS = 4;

const cornersOf = ({ x, y, width, height }: Window): [number, number, number, number] => [
  x,
  y,
  x + width,
  y + height,
];

/** For each target, by its bounds, the positions of those that its grade depends on, itself among them, in order. */
export function neighboursOf(bounds: Window[]): number[][] {
  if (bounds.length === 0) return [];
  const index = new Flatbush(bounds.length);
  for (const own of bounds) index.add(...cornersOf(own));
  index.finish();
  return bounds.map((own) => {
    const around = growWindow(own, NEIGHBOURHOOD + 2 * Math.max(own.width, own.height));
    return index.search(...cornersOf(around)).sort((a, b) => a - b);
  });
}

/** Some of a scene's targets, as batches of at most `most` that lie close together. Each goes block by block, so no block is searched twice. */
export function batchesOf(scene: Size, bounds: Window[], wanted: number[], most: number): number[][] {
  const block = searchBlock(scene);
  const placed = wanted
    .map((at) => ({
      at,
      column: Math.floor(Math.max(0, bounds[at].x) / block.width),
      row: Math.floor(Math.max(0, bounds[at].y) / block.height),
    }))
    .sort((a, b) => a.row - b.row || a.column - b.column);
  const squares = groupBy(placed, ({ row, column }) =>
    [row, column].map((index) => Math.floor(index / BATCH_BLOCKS)).join(),
  );
  return [...squares.values()].flatMap((square) => {
    const size = Math.ceil(square.length / Math.ceil(square.length / most));
    return square.flatMap((_, first) =>
      first % size ? [] : [square.slice(first, first + size).map(({ at }) => at)],
    );
  });
}
