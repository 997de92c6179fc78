import { borderOf } from '#main/shared/flights/placement';
import { applyHomography, type Homography, invertHomography } from '#main/shared/imagery/alignment';
import type { RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { intersect, type Size, type Window, wholeWindow } from '#main/shared/window';
import { type Footprint, slantOf } from './layout';

/** This share of a capture's side, at its edge, is used only where no other sees the spot. */
const MARGIN = 0.04;
/** What it costs to be at the very edge, to be placed by tags alone, and to lack a band. A view at 45° costs 1. */
const COSTS = { edge: 40, tags: 4, missingBand: 8 };

/** The cost of every spot of a scene, apart from where in it the spot lies. */
export function handicapOf({ placement }: RasterInfo, lacksBand: boolean): number {
  return (placement?.by === 'tags' ? COSTS.tags : 0) + (lacksBand ? COSTS.missingBand : 0);
}

/** The square of the tangent of the angle from the vertical. */
export function slantCost(footprint: Footprint, spot: Point): number {
  const [right, down] = slantOf(footprint, spot);
  return right * right + down * down;
}

/** The part of a scene that every band covers once each is aligned by its warp. */
export function sharedWindow(size: Size, warps: Homography[] = []): Window {
  return warps.reduce((shared, warp) => {
    const [a, b, c, d] = borderOf(size, 1).map((corner) => applyHomography(invertHomography(warp), corner));
    const x = Math.ceil(Math.max(a[0], d[0]));
    const y = Math.ceil(Math.max(a[1], b[1]));
    const width = Math.floor(Math.min(b[0], c[0])) - x;
    return intersect(shared, { x, y, width, height: Math.floor(Math.min(c[1], d[1])) - y });
  }, wholeWindow(size));
}

/** Nothing well inside a scene's window, and ever more towards its edge and beyond. */
export function edgeCost({ x, y, width, height }: Window, [across, down]: Point): number {
  const depth =
    Math.min(across - x, down - y, x + width - across, y + height - down) / Math.min(width, height);
  return COSTS.edge * Math.max(0, 1 - depth / MARGIN);
}
