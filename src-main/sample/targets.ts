import { connectRuns, pixelsInRuns, type Run } from '#main/raster/connected-regions';
import type { Rgb } from '#main/shared/colour-ramps';
import type { Point } from '#main/shared/target';
import { type Canvas, ramp } from './canvas';
import type { Material } from './materials';
import { COVERS, type Cover } from './terrain';

export interface TargetKind {
  name: string;
  cover: Cover;
  label: Rgb;
  /** Matched to its ground by eye; what gives it away lies in the other bands. */
  material: Material;
  /** Half its length and half its width, px. */
  size: [number, number];
  /** 0 for a flat sheet, 1 for a garnished net. */
  garnish: number;
}

// biome-ignore format: a table
export const TARGET_KINDS: TargetKind[] = [
  { name: 'green net',     cover: 'green',  label: [36, 179, 83],   material: [0.04, 0.1, 0.06, 0.19, 0.37, 23],      size: [23, 16], garnish: 1 },
  { name: 'green tarp',    cover: 'green',  label: [170, 240, 209], material: [0.045, 0.09, 0.055, 0.08, 0.14, 27],   size: [17, 12], garnish: 0 },
  { name: 'green uniform', cover: 'green',  label: [51, 221, 255],  material: [0.04, 0.085, 0.06, 0.17, 0.35, 31],    size: [9, 3.5], garnish: 0.6 },
  { name: 'grey net',      cover: 'grey',   label: [184, 184, 220], material: [0.17, 0.195, 0.2, 0.24, 0.31, 27],     size: [22, 17], garnish: 1 },
  { name: 'grey tarp',     cover: 'grey',   label: [89, 134, 179],  material: [0.21, 0.21, 0.19, 0.15, 0.13, 31],     size: [16, 12], garnish: 0 },
  { name: 'yellow net',    cover: 'yellow', label: [250, 214, 80],  material: [0.085, 0.16, 0.2, 0.26, 0.33, 26.5],   size: [22, 16], garnish: 1 },
  { name: 'yellow uniform', cover: 'yellow', label: [255, 140, 55], material: [0.11, 0.17, 0.21, 0.25, 0.3, 31],      size: [9, 3.5], garnish: 0.6 },
];

const CLEARANCE = 36;
const PLACES_TRIED = 300;

export function paintTarget(canvas: Canvas, kind: TargetKind, x: number, y: number, mask: Uint8Array): void {
  const turn = canvas.random() * Math.PI;
  const cos = Math.cos(turn);
  const sin = Math.sin(turn);
  const { size, garnish } = kind;
  const runs: Run[] = [];
  canvas.around(x, y, CLEARANCE, (pixel, dx, dy) => {
    const along = (dx * cos + dy * sin) / size[0];
    const across = (dy * cos - dx * sin) / size[1];
    const power = 8 - 5 * garnish;
    const reach = (Math.abs(along) ** power + Math.abs(across) ** power) ** (1 / power);
    const depth = (1 - reach + 0.12 * garnish * canvas.noise(x + dx / 11, dy / 11)) * size[1];
    const folds = 0.06 * canvas.noise(along * 1.5 + x, across * 4);
    const leaves = garnish * (0.14 * canvas.noise(dx / 4 + y, dy / 4) + 0.3 * (canvas.random() - 0.5));
    canvas.cover(pixel, kind.material, ramp(depth, -0.6, 0.6), 1 + folds + leaves);
    if (depth <= 0) return;
    const last = runs.at(-1);
    if (last?.y === y + dy && last.end === x + dx) last.end++;
    else runs.push({ y: y + dy, start: x + dx, end: x + dx + 1, label: 1 });
  });
  // A ragged edge can leave a stray tuft, which is no target of its own.
  const [body] = connectRuns(runs).sort((a, b) => pixelsInRuns(b) - pixelsInRuns(a));
  for (const { y: row, start, end } of body)
    for (let column = start; column < end; column++) mask.set(kind.label, 3 * (row * canvas.width + column));
}

/** A place on open ground that suits a kind, away from those that are taken. */
export function hidingPlace(
  canvas: Canvas,
  covers: Uint8Array,
  kind: TargetKind,
  taken: Point[],
): Point | undefined {
  const { width, height, random } = canvas;
  const within = (side: number): number => Math.floor(CLEARANCE + random() * (side - 2 * CLEARANCE));
  const reach = kind.size[0];
  const suits = ([x, y]: Point): boolean =>
    taken.every(([otherX, otherY]) => Math.hypot(x - otherX, y - otherY) > 2.5 * CLEARANCE) &&
    [-reach, 0, reach].every((dy) =>
      [-reach, 0, reach].every((dx) => COVERS[covers[(y + dy) * width + x + dx]] === kind.cover),
    );
  return Array.from({ length: PLACES_TRIED }, (): Point => [within(width), within(height)]).find(suits);
}

/** Hides each kind on open ground that suits it, where there is any. Returns the RGB label mask. */
export function hideTargets(canvas: Canvas, covers: Uint8Array, kinds: TargetKind[]): Uint8Array {
  const mask = new Uint8Array(3 * canvas.width * canvas.height);
  const taken: Point[] = [];
  for (const kind of kinds) {
    const place = hidingPlace(canvas, covers, kind, taken);
    if (!place) continue;
    taken.push(place);
    paintTarget(canvas, kind, ...place, mask);
  }
  return mask;
}
