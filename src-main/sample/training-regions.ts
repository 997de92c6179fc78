import type { TrainingRegion } from '#main/shared/classification/classification';
import { boxOutline } from '#main/shared/outline';
import type { Canvas } from './canvas';

const SIDE = 18;
const PER_CLASS = 6;
const TRIES = 3000;
const NAMES = ['grass', 'gravel', 'dry grass'];
export const COVER_COLOURS: Record<string, string> = {
  grass: '#7fc241',
  'dry grass': '#f0d95a',
  gravel: '#e9e4f0',
  road: '#d55e00',
  trees: '#00584a',
};
const RED = 2;
const NIR = 4;

/** Squares of one land cover each, taken from what was painted. `covers` are positions in COVERS. */
export function sampleRegions(canvas: Canvas, covers: Uint8Array): TrainingRegion[] {
  const { width, height, random } = canvas;
  const nameAt = (pixel: number): string =>
    NAMES[covers[pixel]] ?? (canvas.sensed(NIR, pixel) > 2.5 * canvas.sensed(RED, pixel) ? 'trees' : 'road');
  const found: { className: string; x: number; y: number }[] = [];
  for (let tried = 0; tried < TRIES; tried++) {
    const [x, y] = [width, height].map((length) => Math.floor(random() * (length - SIDE)));
    const className = nameAt(y * width + x);
    const isWanted =
      found.filter((other) => other.className === className).length < PER_CLASS &&
      found.every((other) => Math.hypot(other.x - x, other.y - y) > 4 * SIDE);
    const pixels = Array.from(
      { length: isWanted ? SIDE ** 2 : 0 },
      (_, at) => (y + Math.floor(at / SIDE)) * width + x + (at % SIDE),
    );
    if (isWanted && pixels.every((pixel) => nameAt(pixel) === className)) found.push({ className, x, y });
  }
  return found.map(({ className, x, y }) => ({
    className,
    outline: boxOutline({ x, y, width: SIDE, height: SIDE }),
  }));
}
