import { meanOf } from '#main/learning/features';
import { fitGaussian, marginal, squaredNorms, whitening } from '#main/learning/gaussian';
import { readPadded } from '#main/raster/blocks';
import { countPixels, emptyMask, fillOutline, gather, pixelIndices, rasterise } from '#main/raster/mask';
import { smooth } from '#main/raster/smoothing';
import { boundsOf, centreOf, mapOutline } from '#main/shared/outline';
import type { RasterSource } from '#main/shared/raster';
import type { Outline, TargetShape } from '#main/shared/target';

export const SEARCHED_BANDS = 3;
/** A target is measured on the overview where it is about this wide, among this many pixels of ground a side. */
const TARGET_SIDE = 3;
const GROUND_SIDE = 64;
const FEWEST_GROUND = 50;

/** How far one target stands from its ground in each set of bands, as log(1 + Mahalanobis distance²). */
export interface Separations {
  className: string;
  bySet: Float32Array;
}

/** Every set of three, as positions in a list. Fewer bands than that are the only set. */
export function bandSets(count: number): number[][] {
  const all = [...Array(count).keys()];
  if (count <= SEARCHED_BANDS) return [all];
  return all.flatMap((a) => all.slice(a + 1).flatMap((b) => all.slice(b + 1).map((c) => [a, b, c])));
}

/**
 * The ground's covariance makes bands that repeat each other worth no more than one of them, and so favours those
 * that complement each other. Null where too little of the target or its ground is valid.
 */
export async function separationsOf(
  source: RasterSource,
  bands: number[],
  { className, outline }: TargetShape,
  targets: TargetShape[],
): Promise<Separations | null> {
  const { width, height } = boundsOf(outline);
  const level = Math.max(0, Math.round(Math.log2(Math.sqrt(width * height) / TARGET_SIDE)));
  const reduced = (own: Outline): Outline => mapOutline(own, ([x, y]) => [x / 2 ** level, y / 2 ** level]);
  const [x, y] = centreOf(reduced(outline)).map((middle) => Math.floor(middle) - GROUND_SIDE / 2);
  const window = { x, y, width: GROUND_SIDE, height: GROUND_SIDE };
  const mask = rasterise(reduced(outline), window);
  const inside = countPixels(mask)
    ? pixelIndices(mask, window)
    : Int32Array.of(((GROUND_SIDE + 1) * GROUND_SIDE) / 2);
  const marked = emptyMask(window);
  for (const target of targets) fillOutline(marked, reduced(target.outline), 1);

  // What a search sees is the detail of about a target's size, and not the slow changes of the ground.
  const details = (await readPadded(source, window, level, bands)).map((plane) => {
    const around = smooth(plane, window, TARGET_SIDE);
    return plane.map((value, at) => value - around[at]);
  });
  const offsets = details.map((plane) =>
    meanOf(gather(plane, inside).filter((value) => !Number.isNaN(value))),
  );
  const ground = fitGaussian(details.map((plane) => plane.filter((_, at) => !marked.cells[at])));
  if (ground.count < FEWEST_GROUND || !offsets.every(Number.isFinite)) return null;
  const bySet = Float32Array.from(bandSets(bands.length), (set) => {
    const target = set.map((band) => Float32Array.of(offsets[band]));
    return Math.log1p(squaredNorms(target, whitening(marginal(ground, set)))[0]);
  });
  return { className, bySet };
}

/** Sets of bands, best first. The logarithm keeps targets that are plain in every band from deciding. */
export function rankBandSets(bands: string[], targets: Separations[]): string[][] {
  const sets = bandSets(bands.length);
  const worth = sets.map((_, set) => targets.reduce((sum, { bySet }) => sum + bySet[set], 0));
  return [...sets.keys()]
    .sort((a, b) => worth[b] - worth[a])
    .map((at) => sets[at].map((band) => bands[band]));
}
