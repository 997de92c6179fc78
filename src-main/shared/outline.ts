import { InputError } from './input-error';
import type { Outline, Point, Ring } from './target';
import { areaOf, intersect, type Size, type Window, wholeWindow } from './window';

/** The smallest window of whole pixels that holds the outline. */
export function boundsOf(outline: Outline): Window {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const [x, y] of outline.flat(2)) {
    left = Math.min(left, Math.floor(x));
    top = Math.min(top, Math.floor(y));
    right = Math.max(right, Math.ceil(x));
    bottom = Math.max(bottom, Math.ceil(y));
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function centreOf(outline: Outline): Point {
  const { x, y, width, height } = boundsOf(outline);
  return [x + width / 2, y + height / 2];
}

export function mapOutline(outline: Outline, move: (point: Point) => Point): Outline {
  return outline.map((polygon) => polygon.map((ring) => ring.map((point) => move(point))));
}

/** The shoelace formula. With y pointing down, a clockwise ring is positive. */
export function signedArea(ring: Ring): number {
  let twice = 0;
  for (let i = 1; i < ring.length; i++) twice += ring[i - 1][0] * ring[i][1] - ring[i][0] * ring[i - 1][1];
  return twice / 2;
}

/** Where a horizontal line crosses the rings, from the left. Pairs of crossings bound the inside. */
export function crossingsAt(rings: Ring[], y: number): number[] {
  const crossings: number[] = [];
  for (const ring of rings) {
    for (let i = 1; i < ring.length; i++) {
      const from = ring[i - 1];
      const to = ring[i];
      if (from[1] <= y === to[1] <= y) continue;
      crossings.push(from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0]));
    }
  }
  return crossings.sort((a, b) => a - b);
}

export function contains(outline: Outline, [x, y]: Point): boolean {
  return outline.some((polygon) => crossingsAt(polygon, y).filter((at) => at < x).length % 2 === 1);
}

/** Anticlockwise where y runs up. */
export function circleOutline([x, y]: Point, radius: number, corners: number = 24): Outline {
  const ring = Array.from({ length: corners }, (_, corner): Point => {
    const angle = (2 * Math.PI * corner) / corners;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
  return [[[...ring, ring[0]]]];
}

export function boxOutline({ x, y, width, height }: Window): Outline {
  const corners: Point[] = [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
  return [[[...corners, corners[0]]]];
}

/** A square, which may be turned. */
export interface Square {
  centre: Point;
  side: number;
}

/** The square of the same centre and area as four corners, given in turn. */
export function squareOfCorners(corners: Point[]): Square {
  const ring = [...corners, corners[0]];
  return { centre: centreOf([[ring]]), side: Math.sqrt(Math.abs(signedArea(ring))) };
}

/** Refuses an outline that lies wholly outside its scene, as a slip of the hand. */
export function refuseOutside(outline: Outline | undefined, scene: Size): void {
  if (outline && areaOf(intersect(boundsOf(outline), wholeWindow(scene))) === 0)
    throw new InputError('That shape covers no pixel of the scene, so it was not saved.');
}
