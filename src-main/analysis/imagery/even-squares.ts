import { connectRuns, pixelsInRuns, type Run } from '#main/raster/connected-regions';
import { median } from '#main/shared/median';
import type { Square } from '#main/shared/outline';
import type { SizedPlane } from './ecc';

/** A pixel is even if its neighbours on either side differ by less than this share of it. */
const EVEN = 0.06;
const LEAST_SIDE = 10;
/** What lies around a square is read this far from it, px, and this share of that may be of any brightness. */
const GAP = 3;
const ODD_SHARE = 0.1;
/** A panel that is seen aslant is this much longer than wide, at most. */
const MOST_ASPECT = 1.5;
/** A parallelogram's area is 12·√det of its pixels' covariance. A ragged or holed region has less, and a disc 4.7 % more. */
const FILL = [0.95, 1.03];

export interface EvenSquare extends Square {
  /** Its brightness over that of what lies just around it. 1 where some sides are brighter and some darker, as beside a shadow. */
  contrast: number;
}

function evenRuns({ plane, width, height }: SizedPlane): Run[] {
  const runs: Run[] = [];
  for (let y = 1; y < height - 1; y++) {
    let start = 1;
    for (let x = 1; x < width; x++) {
      const at = y * width + x;
      const limit = EVEN * plane[at];
      const isEven =
        x < width - 1 &&
        Math.abs(plane[at + 1] - plane[at - 1]) < limit &&
        Math.abs(plane[at + width] - plane[at - width]) < limit;
      if (isEven) continue;
      // Shorter runs are chance, and would join a square to its neighbours.
      if (x - start > 2) runs.push({ y, start, end: x, label: 0 });
      start = x + 1;
    }
  }
  return runs;
}

/** The region's centre and side, if it is a square by its second moments. */
function squareOf(runs: Run[]): Square | null {
  const area = pixelsInRuns(runs);
  const mean = (term: (x: number, y: number, length: number) => number): number =>
    runs.reduce(
      (sum, { y, start, end }) => sum + (end - start) * term((start + end) / 2, y + 0.5, end - start),
      0,
    ) / area;
  const left = mean((x) => x);
  const top = mean((_, y) => y);
  const across = mean((x, _, length) => (x - left) ** 2 + length ** 2 / 12);
  const down = mean((_, y) => (y - top) ** 2 + 1 / 12);
  const spread = Math.sqrt(across * down - mean((x, y) => (x - left) * (y - top)) ** 2);
  const fill = area / (12 * spread);
  const isSquat = (across + down) / spread <= MOST_ASPECT + 1 / MOST_ASPECT;
  return isSquat && fill >= FILL[0] && fill <= FILL[1]
    ? { centre: [left, top], side: Math.sqrt(area) }
    : null;
}

function contrastOf(runs: Run[], { plane, width }: SizedPlane): number {
  const own = median(runs.map(({ y, start, end }) => plane[y * width + ((start + end) >> 1)]));
  const beyond = ({ y, start, end }: Run, rows: number): number[] => [
    ...plane.subarray((y + rows) * width + start, (y + rows) * width + end),
  ];
  const around = [
    ...runs.flatMap(({ y, start, end }) => [start - 1 - GAP, end + GAP].map((x) => plane[y * width + x])),
    ...beyond(runs[0], -1 - GAP),
    ...beyond(runs[runs.length - 1], 1 + GAP),
  ].sort((a, b) => a - b);
  const [dark, bright] = [ODD_SHARE, 1 - ODD_SHARE].map((share) => around[Math.floor(share * around.length)]);
  if (own > bright) return own / bright;
  return own < dark ? own / dark : 1;
}

/** The even squares that lie wholly in a picture. */
export function evenSquares(picture: SizedPlane): EvenSquare[] {
  const { width, height } = picture;
  const isInside = ({ y, start, end }: Run): boolean =>
    Math.min(y, start) > GAP && y < height - 1 - GAP && end < width - GAP;
  return connectRuns(evenRuns(picture)).flatMap((runs) => {
    const square = pixelsInRuns(runs) >= LEAST_SIDE ** 2 && runs.every(isInside) && squareOf(runs);
    if (!square) return [];
    return { ...square, contrast: contrastOf(runs, picture) };
  });
}
