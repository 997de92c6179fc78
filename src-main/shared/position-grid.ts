import type { Georeference } from './georeference';
import type { Point } from './target';
import type { Size } from './window';

/** The cells along each side. Between nodes, a scene 10 km wide is true to a centimetre. */
const CELLS = 32;
const RADIANS = Math.PI / 180;
const MAX_STEPS = 12;
/** In pixels. */
const SETTLED = 1e-6;

/** A scene's place on the Earth as plain numbers, which any process can use without a library of projections. */
export interface PositionGrid extends Size {
  /** The longitude and latitude of each of `gridNodes`. */
  lonLats: Point[];
  errorM: number;
}

type Vector = [number, number, number];

/** Evenly spaced pixels from corner to corner, row by row. One is the centre. */
export function gridNodes({ width, height }: Size): Point[] {
  const steps = Array.from({ length: CELLS + 1 }, (_, at) => at / CELLS);
  return steps.flatMap((down) => steps.map((across): Point => [across * width, down * height]));
}

export function positionGridOf(
  place: Omit<Georeference, 'fromLonLat'>,
  { width, height }: Size,
): PositionGrid {
  const lonLats = gridNodes({ width, height }).map((node) => place.toLonLat(node));
  return { width, height, lonLats, errorM: place.errorM };
}

/** Unlike degrees, unit vectors run smoothly over the poles and the 180th meridian. */
function toVector([longitude, latitude]: Point): Vector {
  const radius = Math.cos(latitude * RADIANS);
  return [
    radius * Math.cos(longitude * RADIANS),
    radius * Math.sin(longitude * RADIANS),
    Math.sin(latitude * RADIANS),
  ];
}

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** Bilinear between the nodes. Beyond the scene it carries on from the nearest cell, and is less true. */
export function georeferenceOfGrid({ width, height, lonLats, errorM }: PositionGrid): Georeference {
  const nodes = lonLats.map(toVector);

  function vectorAt(x: number, y: number): Vector {
    const across = (x / width) * CELLS;
    const down = (y / height) * CELLS;
    const [column, row] = [across, down].map((at) => Math.min(Math.max(Math.floor(at) || 0, 0), CELLS - 1));
    const u = across - column;
    const v = down - row;
    const top = row * (CELLS + 1) + column;
    const bottom = top + CELLS + 1;
    const sum = [0, 1, 2].map(
      (axis) =>
        (1 - v) * ((1 - u) * nodes[top][axis] + u * nodes[top + 1][axis]) +
        v * ((1 - u) * nodes[bottom][axis] + u * nodes[bottom + 1][axis]),
    );
    const length = Math.hypot(...sum);
    return [sum[0] / length, sum[1] / length, sum[2] / length];
  }

  function toLonLat([x, y]: Point): Point {
    const [a, b, c] = vectorAt(x, y);
    return [Math.atan2(b, a) / RADIANS, Math.atan2(c, Math.hypot(a, b)) / RADIANS];
  }

  /** By Gauss-Newton from the centre. NaN for a place that the scene's plane does not reach. */
  function fromLonLat(lonLat: Point): Point {
    const wanted = toVector(lonLat);
    let x = width / 2;
    let y = height / 2;
    for (let step = 0; step < MAX_STEPS; step++) {
      const here = vectorAt(x, y);
      const miss = minus(wanted, here);
      const across = minus(vectorAt(x + 1, y), here);
      const down = minus(vectorAt(x, y + 1), here);
      const determinant = dot(across, across) * dot(down, down) - dot(across, down) ** 2;
      const dx = (dot(down, down) * dot(across, miss) - dot(across, down) * dot(down, miss)) / determinant;
      const dy =
        (dot(across, across) * dot(down, miss) - dot(across, down) * dot(across, miss)) / determinant;
      x += dx;
      y += dy;
      if (Math.hypot(dx, dy) < SETTLED) break;
    }
    const miss = minus(wanted, vectorAt(x, y));
    // A billionth of the Earth's radius is 6 mm.
    return Math.hypot(...miss) < 1e-9 ? [x, y] : [Number.NaN, Number.NaN];
  }

  return { toLonLat, fromLonLat, errorM };
}
