import type { Point } from '../target';
import type { Size } from '../window';

/** A ray from a camera, as how far it goes right and down for each unit forward. */
export type Ray = Point;

/** What matching finds that the tags missed: a ray r becomes r·(1 + scale + k1·|r|² + k2·|r|⁴) + (right, down). */
export type LensCorrection = [scale: number, k1: number, k2: number, right: number, down: number];

/** Pix4D's two models, in which MicaSense, Parrot and DJI give their calibrations. */
export interface Lens extends Size {
  kind: 'perspective' | 'fisheye';
  focalPx: number;
  /** The principal point, with (0, 0) at the corner of the first pixel. */
  centre: Point;
  /** Brown's k1, k2, k3, p1 and p2; or for a fisheye, the factors of θ², θ³ and so on, with θ in right angles. */
  distortion: number[];
  correction: LensCorrection;
}

/** A lens as two functions, each the inverse of the other, which also hold beyond the picture's edge. */
export interface Optics {
  toPixel(ray: Ray): Point;
  toRay(pixel: Point): Ray;
}

const RIGHT_ANGLE = Math.PI / 2;

/** Where a ray lands, from the principal point and in focal lengths. */
function bend({ kind, distortion, correction }: Lens, ray: Ray): Point {
  const squared = ray[0] * ray[0] + ray[1] * ray[1];
  const stretch = 1 + correction[0] + squared * (correction[1] + squared * correction[2]);
  const x = ray[0] * stretch + correction[3];
  const y = ray[1] * stretch + correction[4];
  const r2 = x * x + y * y;
  if (kind === 'fisheye') {
    const r = Math.sqrt(r2) || 1e-12;
    const angle = Math.atan(r);
    const series = distortion.reduceRight((sum, factor) => ((sum + factor) * angle) / RIGHT_ANGLE, 0);
    const scale = (angle * (1 + series)) / r;
    return [x * scale, y * scale];
  }
  const [k1 = 0, k2 = 0, k3 = 0, p1 = 0, p2 = 0] = distortion;
  const radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3));
  return [
    x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
    y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y),
  ];
}

const REACH_STEP = 0.02;
/** 80° from the axis. */
const WIDEST_RAY = 5.7;

/** The longest ray for which the model holds: to just past the corners, or to where its polynomial turns back. */
function reachOf(lens: Lens): number {
  const corner = (1.1 * Math.hypot(lens.width, lens.height)) / 2 / lens.focalPx;
  const landing = (length: number): number => bend(lens, [length, 0])[0];
  let reach = REACH_STEP;
  while (reach < WIDEST_RAY && landing(reach) < corner) {
    if (landing(reach + REACH_STEP) - landing(reach) < 0.1 * REACH_STEP) break;
    reach += REACH_STEP;
  }
  return reach;
}

const SETTLED_PX = 1e-5;
const MOST_STEPS = 100;

export function opticsOf(lens: Lens): Optics {
  const { focalPx, centre } = lens;
  const reach = reachOf(lens);
  function toPixel(ray: Ray): Point {
    const beyond = Math.max(1, Math.sqrt(ray[0] * ray[0] + ray[1] * ray[1]) / reach);
    const bent = bend(lens, [ray[0] / beyond, ray[1] / beyond]);
    return [centre[0] + focalPx * beyond * bent[0], centre[1] + focalPx * beyond * bent[1]];
  }
  function toRay(pixel: Point): Ray {
    const ray: Ray = [(pixel[0] - centre[0]) / focalPx, (pixel[1] - centre[1]) / focalPx];
    for (let step = 0; step < MOST_STEPS; step++) {
      const landed = toPixel(ray);
      const right = pixel[0] - landed[0];
      const down = pixel[1] - landed[1];
      if (!(Math.abs(right) + Math.abs(down) > SETTLED_PX)) break;
      ray[0] += right / focalPx;
      ray[1] += down / focalPx;
    }
    return ray;
  }
  return { toPixel, toRay };
}
