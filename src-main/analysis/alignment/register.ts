import { reducePlane } from '#main/formats/planes';
import { warpKernels } from '#main/kernels/warp';
import { newPlanes } from '#main/learning/gaussian';
import { IDENTITY, inCoarserPixels, type Motion, translation } from '#main/model/alignment';
import { levelToFit, sizeAtLevel } from '#main/model/window';
import { smooth } from '#main/raster/smoothing';
import { Ecc, type Fit, type Picture } from './ecc';

/** The coarsest level is no larger than this, px, so that every shift can be tried on it. */
const COARSEST_SIDE = 100;
/** The largest shift sought, as a share of the picture's side. */
const LARGEST_SHIFT = 0.15;

/** The strength of edges, which is alike in bands whose brightness is not: grass is dark in red and bright in NIR. */
function edgesOf({ plane, width, height }: Picture): Picture {
  const gradients = newPlanes(3, plane.length);
  warpKernels.gradients(smooth(plane, { width, height }, 0.9), width, height, gradients);
  return { width, height, plane: smooth(gradients[2], { width, height }, 0.9) };
}

/** Edges at each level, finest first. */
export function edgePyramid(picture: Picture): Picture[] {
  const half = (): Picture => ({ ...sizeAtLevel(picture, 1), plane: reducePlane(picture.plane, picture, 1) });
  return [edgesOf(picture), ...(levelToFit(picture, COARSEST_SIDE) > 0 && Math.min(picture.width, picture.height) >= 48 ? edgePyramid(half()) : [])];
}

/** A camera's lenses can be tens of pixels apart, further than the correlation's peak is wide. */
function bestShift(ecc: Ecc, { width, height }: Picture): Fit {
  const reach = Math.round(LARGEST_SHIFT * Math.min(COARSEST_SIDE, Math.max(width, height)));
  let best = { warp: IDENTITY, correlation: ecc.correlation(IDENTITY) };
  for (let y = -reach; y <= reach; y += 2) {
    for (let x = -reach; x <= reach; x += 2) {
      const warp = translation(x, y);
      const correlation = ecc.correlation(warp);
      if (correlation > best.correlation) best = { warp, correlation };
    }
  }
  return best;
}

/** The warp that lays one edge pyramid on another, coarse to fine, with the correlation before it. */
export function register(reference: Picture[], moving: Picture[], motion: Motion): Fit & { correlationBefore: number } {
  const top = reference.length - 1;
  let fit: Fit = { warp: IDENTITY, correlation: -1 };
  let correlationBefore = -1;
  for (let level = top; level >= 0; level--) {
    const ecc = new Ecc(reference[level], moving[level].plane);
    // A few pixels cannot fix eight parameters, so freedom is added as detail is.
    const allowed = level === top ? 'translation' : level === top - 1 && motion === 'homography' ? 'affine' : motion;
    fit = ecc.maximise(level === top ? bestShift(ecc, reference[level]).warp : inCoarserPixels(fit.warp, 0.5), allowed);
    if (level > 0) continue;
    if (allowed !== motion) fit = ecc.maximise(fit.warp, motion);
    correlationBefore = ecc.correlation(IDENTITY);
  }
  return { ...fit, correlationBefore };
}
