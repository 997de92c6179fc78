import { scoreKernels } from '#main/kernels/scores';
import { fitGaussian, type Gaussian, mergeGaussians } from '#main/learning/gaussian';
import type { Progress } from '#main/raster/blocks';
import type { Plane, RasterSource } from '#main/shared/raster';
import { areaOf, type Size, sizeAtLevel, type Window, wholeWindow } from '#main/shared/window';

/** Some planes, and the window that they cover. */
export interface SampledWindow {
  window: Window;
  planes: Plane[];
}

/** The most values that a sample holds: 48 MB. */
const SAMPLE_VALUES = 12 * 2 ** 20;
const WINDOWS_PER_SIDE = 8;
/** A small sample has fewer windows rather than smaller ones, px. */
const WINDOW_SIDE = 80;
/** A fill that covers more of the scene than this is its ground. */
const LARGEST_FILL = 0.6;

/** The whole scene where it is small, and otherwise windows spread evenly over it. They depend on its size alone. */
function sampleWindows(scene: Size, bandCount: number, mostPixels: number): Window[] {
  const pixels = Math.min(mostPixels, SAMPLE_VALUES / bandCount);
  if (areaOf(scene) <= pixels) return [wholeWindow(scene)];
  const perSide = Math.min(WINDOWS_PER_SIDE, Math.round(Math.sqrt(mostPixels) / WINDOW_SIDE));
  const side = Math.floor(Math.sqrt(pixels) / perSide);
  const starts = (length: number): number[] => {
    const count = Math.max(1, Math.min(perSide, Math.floor(length / side)));
    return Array.from({ length: count }, (_, at) =>
      Math.max(0, Math.floor(((at + 0.5) * length) / count - side / 2)),
    );
  };
  return starts(scene.height).flatMap((y) =>
    starts(scene.width).map((x) => ({
      x,
      y,
      width: Math.min(side, scene.width),
      height: Math.min(side, scene.height),
    })),
  );
}

export async function readSample(
  source: RasterSource,
  level: number,
  progress?: Progress,
  mostPixels: number = 1024 ** 2,
): Promise<SampledWindow[]> {
  const bands = [...source.info.bands.keys()];
  const windows = sampleWindows(sizeAtLevel(source.info, level), bands.length, mostPixels);
  const blocks: SampledWindow[] = [];
  for (const window of windows) {
    progress?.(blocks.length / windows.length);
    blocks.push({ window, planes: await source.read(window, level, bands) });
  }
  return blocks;
}

export function fitSample(blocks: SampledWindow[]): Gaussian {
  return blocks.map(({ planes }) => fitGaussian(planes)).reduce(mergeGaussians);
}

/** About `count` pixels spread evenly over the sample, as planes. */
export function thinSample(blocks: SampledWindow[], count: number): Plane[] {
  // An odd step keeps the pixels from falling in the same few columns.
  const step = Math.floor(blocks.reduce((sum, { window }) => sum + areaOf(window), 0) / count) | 1;
  const length = blocks.reduce((sum, { window }) => sum + Math.ceil(areaOf(window) / step), 0);
  return blocks[0].planes.map((_, plane) => {
    const kept = new Float32Array(length);
    let next = 0;
    for (const { planes } of blocks) {
      const values = planes[plane];
      for (let at = 0; at < values.length; at += step) kept[next++] = values[at];
    }
    return kept;
  });
}

/**
 * The value of a border that was filled and never declared as no-data: one that covers a corner of the scene in
 * every band. Null where there is none. Its edge would otherwise be the strongest anomaly in the scene.
 */
export async function findFill(
  source: RasterSource,
  level: number,
  sample: SampledWindow[],
): Promise<Float32Array | null> {
  const { width, height } = sizeAtLevel(source.info, level);
  if (Math.min(width, height) < 3 || source.info.bands.length < 2) return null;
  for (const [x, y] of [
    [0, 0],
    [width - 3, 0],
    [0, height - 3],
    [width - 3, height - 3],
  ]) {
    const corner = await source.read({ x, y, width: 3, height: 3 }, level, [...source.info.bands.keys()]);
    if (!corner.every((plane) => plane.every((value) => value === plane[0]))) continue;
    const fill = Float32Array.from(corner, (plane) => plane[0]);
    const thinned = thinSample(sample, 4096);
    if (scoreKernels.clearFill(thinned, fill) < LARGEST_FILL * thinned[0].length) return fill;
  }
  return null;
}
