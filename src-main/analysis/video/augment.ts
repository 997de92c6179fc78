import { randomNormal } from 'd3-random';
import { motionKernels } from '#main/kernels/motion';
import { seededRandom } from '#main/shared/random';
import type { Point } from '#main/shared/target';
import type { GreyFrame } from '#main/shared/video/video';
import type { Aircraft, TrialPlan } from '#main/shared/video/video-study';
import type { Size } from '#main/shared/window';
import { driftingClouds } from './clouds';

/** Frames with exact truth. */
export interface Trial extends Size {
  frames: Uint8Array[];
  /** For each frame, the aircraft's pixels. Frames before `entry` are warm-up. */
  truth: number[][];
  entry: number;
  /** The pixels of the whole frame, of which these frames may hold a sample. */
  pixels: number;
  /** In a sample, the pixels from this one on each stand for `weight` pixels. */
  sampled?: { from: number; weight: number };
}

/** Whether a shape holds a point of the square -1..1. */
const HOLDS: Record<Aircraft['shape'], (u: number, v: number) => boolean> = {
  plus: (u, v) => Math.min(Math.abs(u), Math.abs(v)) < 1 / 3,
  disc: (u, v) => u * u + v * v < 1,
  square: () => true,
  wing: (u, v) => Math.abs(v) < 0.15 || Math.abs(u + 0.5 * Math.abs(v) - 0.3) < 0.22,
};

/** Places in the unit square, for a share of the flight and a random 0..1. */
const ROUTES: Record<Aircraft['path'], (share: number, variant: number) => Point> = {
  line: (share, variant) => [0.1 + 0.8 * share, 0.5 + (1.2 * variant - 0.6) * (share - 0.5)],
  circle: (share, variant) => [
    0.5 + 0.35 * Math.cos(2 * Math.PI * (share + variant)),
    0.5 + 0.35 * Math.sin(2 * Math.PI * (share + variant)),
  ],
  weave: (share, variant) => [0.1 + 0.8 * share, 0.5 + 0.2 * Math.sin(2 * Math.PI * (2 * share + variant))],
};

export function placeOnPath(
  { path }: Aircraft,
  { width, height }: Size,
  share: number,
  variant: number,
): Point {
  const [x, y] = ROUTES[path](share, variant);
  return [x * (width - 1), y * (height - 1)];
}

/** Adds an aircraft by the share of each pixel that it covers. Returns those half covered, or else the most covered. */
export function drawAircraft(
  { levels, width, height }: GreyFrame,
  { shape, size, contrast }: Aircraft,
  [x, y]: Point,
): number[] {
  const steps = Math.max(24, Math.ceil(8 * size));
  const cover = new Map<number, number>();
  for (let row = 0; row < steps; row++) {
    for (let column = 0; column < steps; column++) {
      const u = (2 * column + 1) / steps - 1;
      const v = (2 * row + 1) / steps - 1;
      const atX = Math.round(x + (u * size) / 2);
      const atY = Math.round(y + (v * size) / 2);
      if (!HOLDS[shape](u, v) || atX < 0 || atY < 0 || atX >= width || atY >= height) continue;
      cover.set(atY * width + atX, (cover.get(atY * width + atX) ?? 0) + (size / steps) ** 2);
    }
  }
  for (const [pixel, share] of cover)
    levels[pixel] = Math.max(0, Math.min(255, Math.round(levels[pixel] + contrast * share)));
  const least = Math.min(0.5, Math.max(...cover.values()));
  return [...cover].filter(([, share]) => share >= least).map(([pixel]) => pixel);
}

/** Adds Gaussian noise to a frame. One seed gives the same pattern at every strength. */
export function noiseMaker(sigma: number, seed: number): (levels: Uint8Array, time: number) => void {
  if (sigma === 0) return () => {};
  const normal = randomNormal.source(seededRandom(seed, 1))(0, sigma);
  const deviates = Int16Array.from({ length: 2 ** 16 }, () => Math.round(normal()));
  return (levels, time) => motionKernels.addNoise(levels, deviates, time, seed);
}

/** Background, aircraft, then noise. Recorded `sky` frames, if too few, are played to and fro. */
export function buildTrial(
  { side, frames: count, aircraft, noise, seed }: TrialPlan,
  sky: GreyFrame[] | null,
): Trial {
  const { width, height } = sky?.[0] ?? { width: side, height: side };
  const backgroundAt = sky
    ? (time: number): Uint8Array =>
        sky[sky.length - 1 - Math.abs((time % (2 * sky.length - 2)) - sky.length + 1)].levels.slice()
    : driftingClouds({ width, height }, count, seed);
  const entry = Math.floor(count / 3);
  const variant = seededRandom(seed, 2)();
  const addNoise = noiseMaker(noise, seed);
  const frames = Array.from({ length: count }, (_, time) => backgroundAt(time));
  const truth = frames.map((levels, time) => {
    const place = placeOnPath(aircraft, { width, height }, (time - entry) / (count - entry), variant);
    const pixels = time < entry ? [] : drawAircraft({ levels, width, height }, aircraft, place);
    addNoise(levels, time);
    return pixels;
  });
  return { width, height, frames, truth, entry, pixels: width * height };
}

const BACKGROUND_SAMPLE = 4096;

/** Every pixel that the aircraft crosses and an even sample of the rest, as frames of one row. */
export function samplePixels(trial: Trial): Trial {
  const places = new Map([...new Set(trial.truth.flat())].map((pixel, place) => [pixel, place]));
  const rest = Array.from({ length: trial.pixels }, (_, pixel) => pixel).filter(
    (pixel) => !places.has(pixel),
  );
  if (rest.length <= BACKGROUND_SAMPLE) return trial;
  const weight = rest.length / BACKGROUND_SAMPLE;
  const chosen = Int32Array.from([
    ...places.keys(),
    ...Array.from({ length: BACKGROUND_SAMPLE }, (_, step) => rest[Math.floor(step * weight)]),
  ]);
  const gather = (levels: Uint8Array): Uint8Array => {
    const row = new Uint8Array(chosen.length);
    for (let place = 0; place < row.length; place++) row[place] = levels[chosen[place]];
    return row;
  };
  return {
    ...trial,
    width: chosen.length,
    height: 1,
    frames: trial.frames.map(gather),
    truth: trial.truth.map((pixels) => pixels.map((pixel) => Number(places.get(pixel)))),
    sampled: { from: places.size, weight },
  };
}
