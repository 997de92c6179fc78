import { solveDense } from '#main/learning/envelope';
import { compose, type Homography, scaling, translation } from '#main/shared/imagery/alignment';
import type { Point } from '#main/shared/target';

/** One spot, in two frames. */
export interface PointPair {
  from: Point;
  to: Point;
}

function centreOf(pairs: PointPair[], side: keyof PointPair): Point {
  let x = 0;
  let y = 0;
  for (const pair of pairs) {
    x += pair[side][0];
    y += pair[side][1];
  }
  return [x / pairs.length, y / pairs.length];
}

/** The turn, scale and shift that fit best, by least squares. */
export function fitSimilarity(pairs: PointPair[]): Homography {
  const [fromX, fromY] = centreOf(pairs, 'from');
  const [toX, toY] = centreOf(pairs, 'to');
  let along = 0;
  let across = 0;
  let spread = 0;
  for (const { from, to } of pairs) {
    const x = from[0] - fromX;
    const y = from[1] - fromY;
    along += x * (to[0] - toX) + y * (to[1] - toY);
    across += x * (to[1] - toY) - y * (to[0] - toX);
    spread += x * x + y * y;
  }
  const a = along / spread;
  const b = across / spread;
  return [a, -b, toX - a * fromX + b * fromY, b, a, toY - b * fromX - a * fromY, 0, 0, 1];
}

/** How hard perspective is held to none, so that a few pairs in a strip cannot bend the rest of the picture. */
const PERSPECTIVE_RIDGE = 2e-4;

/** By linear least squares, about the pairs' centres and in units of `side` px. Null where they lie on a line. */
export function fitHomography(pairs: PointPair[], side: number): Homography | null {
  const [fromX, fromY] = centreOf(pairs, 'from');
  const [toX, toY] = centreOf(pairs, 'to');
  const normal = new Float64Array(64);
  const sums = new Float64Array(8);
  function add(terms: number[], value: number): void {
    for (let row = 0; row < 8; row++) {
      if (terms[row] === 0) continue;
      sums[row] += terms[row] * value;
      for (let column = 0; column <= row; column++) normal[8 * row + column] += terms[row] * terms[column];
    }
  }
  for (const { from, to } of pairs) {
    const x = (from[0] - fromX) / side;
    const y = (from[1] - fromY) / side;
    const u = (to[0] - toX) / side;
    const v = (to[1] - toY) / side;
    add([x, y, 1, 0, 0, 0, -u * x, -u * y], u);
    add([0, 0, 0, x, y, 1, -v * x, -v * y], v);
  }
  for (const term of [6, 7]) normal[9 * term] += PERSPECTIVE_RIDGE;
  const fitted = solveDense(normal, sums);
  return (
    fitted &&
    compose(
      translation(toX, toY),
      scaling(side),
      [...fitted, 1],
      scaling(1 / side),
      translation(-fromX, -fromY),
    )
  );
}

/** How far a transform puts a pair's `from` from its `to`. */
export function missOf(h: Homography, { from, to }: PointPair): number {
  const w = h[6] * from[0] + h[7] * from[1] + h[8];
  const x = (h[0] * from[0] + h[1] * from[1] + h[2]) / w - to[0];
  const y = (h[3] * from[0] + h[4] * from[1] + h[5]) / w - to[1];
  return Math.sqrt(x * x + y * y);
}
