import { reducePlane } from '#main/formats/planes';
import { warpKernels } from '#main/kernels/warp';
import { newPlanes } from '#main/learning/gaussian';
import { smooth } from '#main/raster/smoothing';
import {
  type Homography,
  IDENTITY,
  inCoarserPixels,
  type Motion,
  translation,
} from '#main/shared/imagery/alignment';
import { levelToFit, sizeAtLevel } from '#main/shared/window';
import { Ecc, type SizedPlane, type WarpFit } from './ecc';

/** The coarsest level is no larger than this, px, so that every shift can be tried on it. */
const COARSEST_SIDE = 100;
/** The largest shift sought, as a share of the picture's side. */
const LARGEST_SHIFT = 0.15;
const STARTS = 5;
/** A shift that matches this well need not be sought again. */
const CLEAR_MATCH = 0.5;
/** A search ends once no corner moves further than this in a step, px. */
export const ROUGHLY = 0.05;
const EXACTLY = 0.02;

/** The strength of edges, which is alike in bands whose brightness is not: grass is dark in red and bright in NIR. */
export function edgesOf({ plane, width, height }: SizedPlane): SizedPlane {
  const gradients = newPlanes(3, plane.length);
  warpKernels.gradients(smooth(plane, { width, height }, 0.9), width, height, gradients);
  return { width, height, plane: smooth(gradients[2], { width, height }, 0.9) };
}

/** Edges at each level, finest first. */
export function edgePyramid(picture: SizedPlane): SizedPlane[] {
  const half = (): SizedPlane => ({
    ...sizeAtLevel(picture, 1),
    plane: reducePlane(picture.plane, picture, 1),
  });
  return [
    edgesOf(picture),
    ...(levelToFit(picture, COARSEST_SIDE) > 0 && Math.min(picture.width, picture.height) >= 48
      ? edgePyramid(half())
      : []),
  ];
}

/** Where to start: no shift, and the best few others. A camera's lenses can be further apart than a peak is wide. */
function likelyShifts(ecc: Ecc, { width, height }: SizedPlane): Homography[] {
  const reach = 2 * Math.round((LARGEST_SHIFT * Math.min(COARSEST_SIDE, Math.max(width, height))) / 2);
  const steps = Array.from({ length: reach + 1 }, (_, at) => 2 * at - reach);
  const tried = steps.flatMap((y) =>
    steps.map((x) => ({ x, y, correlation: ecc.correlation(translation(x, y)) })),
  );
  const kept = [{ x: 0, y: 0 }];
  for (const shift of tried.sort((a, b) => b.correlation - a.correlation)) {
    if (kept.length < STARTS && kept.every(({ x, y }) => Math.hypot(x - shift.x, y - shift.y) > 3))
      kept.push(shift);
  }
  return kept.map(({ x, y }) => translation(x, y));
}

/** The warp that lays one edge pyramid on another, coarse to fine, with the correlation before it. */
export function register(
  reference: SizedPlane[],
  moving: SizedPlane[],
  motion: Motion,
): WarpFit & { correlationBefore: number } {
  const top = reference.length - 1;
  const levels = reference.map((picture, level) => new Ecc(picture, moving[level].plane, motion));
  // Rows of crops match at many shifts until their detail shows, so several starts are followed down that far.
  const decided = Math.max(0, top - 2);
  const followDown = (start: Homography, from: number): WarpFit => {
    let fit = levels[from].maximise(start, 'translation', ROUGHLY);
    for (let level = from - 1; level >= decided; level--)
      fit = levels[level].maximise(inCoarserPixels(fit.warp, 0.5), 'translation', ROUGHLY);
    return fit;
  };
  const searchAt = (level: number): WarpFit[] =>
    likelyShifts(levels[level], reference[level]).map((start) => followDown(start, level));
  const bestOf = (fits: WarpFit[]): WarpFit => fits.sort((a, b) => b.correlation - a.correlation)[0];
  let fit = bestOf([...searchAt(top), followDown(IDENTITY, decided)]);
  // At the coarsest level, the edges of two bands may have nothing in common.
  if (fit.correlation < CLEAR_MATCH && top > decided && motion !== 'translation')
    fit = bestOf([fit, ...searchAt(top - 1)]);
  // A few pixels cannot fix eight parameters, so freedom is added as detail is.
  if (motion === 'homography') fit = levels[decided].maximise(fit.warp, 'affine', ROUGHLY);
  for (let level = decided; level >= 0; level--) {
    fit = levels[level].maximise(
      level === decided ? fit.warp : inCoarserPixels(fit.warp, 0.5),
      motion,
      level === 0 ? EXACTLY : ROUGHLY,
    );
  }
  return { ...fit, correlationBefore: levels[0].correlation(IDENTITY) };
}
