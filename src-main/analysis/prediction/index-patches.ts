import { exposureKernels } from '#main/kernels/exposure';
import { allRows, pickRows } from '#main/learning/features';
import { pixelIndices } from '#main/raster/mask';
import type { Random } from '#main/shared/random';
import type { Plane, RasterSource } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import { MarkedScene } from '../visibility/surroundings';

const GROUND_PIXELS = 256;
const TARGET_PIXELS = 64;
const PROBES = 48;

/** A capture's pixels, or a sample of them, laid out as the `scaledTvi` kernel takes them. */
export interface IndexPatch {
  planes: Plane[];
  /** Five offsets for each target. */
  runs: number[];
  shares: number[];
  classNames: string[];
}

/** Pixels that are extreme in some mix of bands, where an index's own extremes are likely to lie. */
function extremePixels(planes: Plane[], spans: number[], random: Random): number[] {
  const found = new Set<number>();
  const values = new Float32Array(planes[0].length);
  for (let probe = 0; probe < PROBES; probe++) {
    const mix = spans.map((span) => (random() - 0.5) ** 3 / span);
    exposureKernels.linearRatio(planes, Float32Array.of(...mix, 0, ...mix.map(() => 0), 1), values);
    let lowest = 0;
    let highest = 0;
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < values.length; i++) {
      if (values[i] < low) [low, lowest] = [values[i], i];
      if (values[i] > high) [high, highest] = [values[i], i];
    }
    found.add(lowest).add(highest);
  }
  return [...found];
}

/** A patch for each background that targets share. With `sampling`, a few hundred pixels stand for it. */
export async function* readPatches(
  source: RasterSource,
  shapes: TargetShape[],
  bands: number[],
  sampling?: { spans: number[]; random: Random },
): AsyncGenerator<IndexPatch> {
  const scene = new MarkedScene(
    source.info,
    shapes.map(({ outline }) => outline),
  );
  const placed = shapes.flatMap(({ className }, index) => {
    const around = scene.surroundings(index);
    const pixels = around && pixelIndices(around.target, around.background);
    return around && pixels?.length
      ? [
          {
            className,
            pixels,
            level: around.level,
            window: around.background,
            key: JSON.stringify([around.level, around.background]),
          },
        ]
      : [];
  });
  const some = (pixels: Int32Array, count: number): Int32Array =>
    sampling && pixels.length > count
      ? allRows(count).map((at) => pixels[Math.floor(((at + sampling.random()) * pixels.length) / count)])
      : pixels;
  for (const key of new Set(placed.map((target) => target.key))) {
    const targets = placed.filter((target) => target.key === key);
    const planes = await source.read(targets[0].window, targets[0].level, bands);
    const parts = [
      sampling ? extremePixels(planes, sampling.spans, sampling.random) : [],
      some(allRows(planes[0].length), GROUND_PIXELS),
      ...targets.map(({ pixels }) => some(pixels, TARGET_PIXELS)),
    ];
    const ends = parts.map((_, part) =>
      parts.slice(0, part + 1).reduce((sum, { length }) => sum + length, 0),
    );
    const rows = new Int32Array(ends[ends.length - 1]);
    for (const [part, pixels] of parts.entries()) rows.set(pixels, ends[part] - pixels.length);
    yield {
      planes: pickRows(planes, rows),
      runs: targets.flatMap((_, target) => [0, ends[0], ends[1], ends[target + 1], ends[target + 2]]),
      shares: targets.map(({ pixels }) => pixels.length / planes[0].length),
      classNames: targets.map(({ className }) => className),
    };
  }
}

export function joinPatches(patches: IndexPatch[]): IndexPatch {
  const length = patches.reduce((sum, { planes }) => sum + planes[0].length, 0);
  const planes = patches[0].planes.map(() => new Float32Array(length));
  let start = 0;
  const runs = patches.flatMap((patch) => {
    const offset = start;
    for (const [band, plane] of planes.entries()) plane.set(patch.planes[band], offset);
    start += patch.planes[0].length;
    return patch.runs.map((at) => at + offset);
  });
  return {
    planes,
    runs,
    shares: patches.flatMap(({ shares }) => shares),
    classNames: patches.flatMap(({ classNames }) => classNames),
  };
}

/** Gives each target's TVI in an index, in an array that the next call reuses. */
export function patchScorer(patch: IndexPatch): (weights: number[]) => Float64Array {
  const values = new Float32Array(patch.planes[0].length);
  const runs = new Int32Array(patch.runs);
  const shares = new Float64Array(patch.shares);
  const tvi = new Float64Array(shares.length);
  const packed = new Float32Array(2 * patch.planes.length + 2);
  return (weights) => {
    packed.set(weights);
    exposureKernels.linearRatio(patch.planes, packed, values);
    exposureKernels.scaledTvi(values, runs, shares, tvi);
    return tvi;
  };
}

/** The mean over classes of their targets' mean TVI. */
export function classMean(classNames: string[]): (tvi: ArrayLike<number>) => number {
  const classCount = new Set(classNames).size;
  const weights = classNames.map(
    (name) => 1 / classCount / classNames.filter((other) => other === name).length,
  );
  return (tvi) => weights.reduce((sum, weight, target) => sum + weight * tvi[target], 0);
}
