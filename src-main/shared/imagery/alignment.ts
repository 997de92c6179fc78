import type { Point } from '../target';
import type { Size } from '../window';

export const MOTIONS = ['translation', 'affine', 'homography'] as const;
export type Motion = (typeof MOTIONS)[number];

/** A 3 x 3 matrix, row by row, from a pixel of the result to the place that it is read from. Centres are whole numbers. */
export type Homography = number[];

export const IDENTITY: Homography = [1, 0, 0, 0, 1, 0, 0, 0, 1];

export function applyHomography(h: Homography, [x, y]: Point): Point {
  const w = h[6] * x + h[7] * y + h[8];
  return [(h[0] * x + h[1] * y + h[2]) / w, (h[3] * x + h[4] * y + h[5]) / w];
}

/** The product, scaled to end in 1: the last is applied first. */
export function compose(...matrices: Homography[]): Homography {
  const product = matrices.reduce((a, b) =>
    a.map((_, at) => [0, 1, 2].reduce((sum, k) => sum + a[at - (at % 3) + k] * b[3 * k + (at % 3)], 0)),
  );
  return product.map((value) => value / product[8]);
}

/** The adjugate, which is the inverse up to scale. */
export function invertHomography([a, b, c, d, e, f, g, h, i]: Homography): Homography {
  const adjugate = [
    e * i - f * h,
    c * h - b * i,
    b * f - c * e,
    f * g - d * i,
    a * i - c * g,
    c * d - a * f,
    d * h - e * g,
    b * g - a * h,
    a * e - b * d,
  ];
  return adjugate.map((value) => value / adjugate[8]);
}

export function translation(x: number, y: number): Homography {
  return [1, 0, x, 0, 1, y, 0, 0, 1];
}

export function scaling(factor: number): Homography {
  return [factor, 0, 0, 0, factor, 0, 0, 0, 1];
}

/** The same warp in pixels `factor` times as large. */
export function inCoarserPixels(h: Homography, factor: number): Homography {
  const toFine = (scale: number): Homography => [
    scale,
    0,
    (scale - 1) / 2,
    0,
    scale,
    (scale - 1) / 2,
    0,
    0,
    1,
  ];
  return compose(toFine(1 / factor), h, toFine(factor));
}

/** How far apart two warps put a scene's pixels, as the mean over nine places, px. */
export function distanceBetween(a: Homography, b: Homography, { width, height }: Size): number {
  const shares = [1 / 6, 1 / 2, 5 / 6];
  const places = shares.flatMap((down) => shares.map((across): Point => [across * width, down * height]));
  const distances = places.map((place) => {
    const [from, to] = [a, b].map((warp) => applyHomography(warp, place));
    return Math.hypot(to[0] - from[0], to[1] - from[1]);
  });
  return distances.reduce((sum, distance) => sum + distance) / places.length;
}

export interface BandAlignment {
  name: string;
  /** Of its edges with the reference band's, after and before: −1 to 1. */
  correlation: number;
  correlationBefore: number;
  /** How far it was out at the middle of the scene, px. */
  offset: Point;
  /** Where no sound warp was found, which `isAligned` tells, only what the lens's focal length gives. */
  warp: Homography;
  isAligned: boolean;
}

export interface SceneAlignment {
  reference: string;
  motion: Motion;
  bands: BandAlignment[];
}

/** Bands further out than this show fringes, px. */
export const NOTICEABLE_OFFSET = 1.5;
