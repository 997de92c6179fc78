import { readPadded } from '#main/raster/blocks';
import { Moments } from '#main/raster/moments';
import {
  applyHomography,
  compose,
  distanceBetween,
  type Homography,
  IDENTITY,
  invertHomography,
  NOTICEABLE_OFFSET,
} from '#main/shared/imagery/alignment';
import { boundsOf, mapOutline } from '#main/shared/outline';
import type { RasterSource } from '#main/shared/raster';
import type { Outline, Point } from '#main/shared/target';
import { areaOf, growWindow } from '#main/shared/window';
import { edgesOf } from './register';

const MOST_OUTLINES = 12;
const LARGEST_OUTLINE = 400 ** 2;
/** The ground around an outline that its edges are compared with, px. */
const MARGIN = 12;
/** Labels decide only if they lie on edges that are this much stronger than elsewhere, and than in the usual frame. */
const CLEAR_FIT = 1.15;

/** A point for every pixel along an outline. */
function pointsAlong(outline: Outline): Point[] {
  return outline.flat().flatMap((ring) =>
    ring.slice(1).flatMap(([x, y], at) => {
      const [fromX, fromY] = ring[at];
      const steps = Math.ceil(Math.hypot(x - fromX, y - fromY));
      return Array.from(
        { length: steps },
        (_, step): Point => [fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps],
      );
    }),
  );
}

/** How much stronger a band's edges are along an outline than around it. */
async function edgeStrength(source: RasterSource, band: number, outline: Outline): Promise<number> {
  const window = growWindow(boundsOf(outline), MARGIN);
  const { plane } = edgesOf({ ...window, plane: (await readPadded(source, window, 0, [band]))[0] });
  const along = Float32Array.from(
    pointsAlong(outline),
    ([x, y]) => plane[Math.floor(y - window.y) * window.width + Math.floor(x - window.x)],
  );
  return new Moments().add(along).mean / new Moments().add(plane).mean;
}

/** The warps that lay each band on `frame`, where they laid it on another. */
export function inFrameOf(warps: Homography[], frame: number): Homography[] {
  return warps.map((warp) =>
    warp === warps[frame] ? IDENTITY : compose(warp, invertHomography(warps[frame])),
  );
}

/** How well outlines that were drawn on one band fit the edges of all. A target may be hidden in that very band. */
async function fitOf(
  source: RasterSource,
  warps: Homography[],
  bands: number[],
  outlines: Outline[],
): Promise<number> {
  const strengths: number[] = [];
  for (const outline of outlines) {
    for (const band of bands) {
      const moved = mapOutline(outline, (point) => applyHomography(warps[band], point));
      strengths.push(await edgeStrength(source, band, moved));
    }
  }
  return new Moments().add(Float32Array.from(strengths)).mean;
}

/** Of `bands`, the one that most others lie on; of equals, the first. */
export function commonFrame(
  { info }: Pick<RasterSource, 'info'>,
  warps: Homography[],
  bands: number[],
): number {
  const counts = bands.map(
    (band) =>
      bands.filter((other) => distanceBetween(warps[band], warps[other], info) <= NOTICEABLE_OFFSET).length,
  );
  return bands[counts.indexOf(Math.max(...counts))];
}

/** Of `bands`, the one that some labels were drawn on, or `usual` where they do not tell. */
export async function labelledFrame(
  source: RasterSource,
  warps: Homography[],
  bands: number[],
  usual: number,
  labels: Outline[],
): Promise<number> {
  const outlines = labels
    .filter((outline) => areaOf(boundsOf(outline)) <= LARGEST_OUTLINE)
    .slice(0, MOST_OUTLINES);
  if (outlines.length === 0) return usual;
  const fitIn = (frame: number): Promise<number> => fitOf(source, inFrameOf(warps, frame), bands, outlines);
  let best = { frame: usual, fit: CLEAR_FIT * Math.max(1, (await fitIn(usual)) || 1) };
  for (const frame of bands) {
    if (distanceBetween(warps[frame], warps[usual], source.info) <= NOTICEABLE_OFFSET) continue;
    const fit = await fitIn(frame);
    if (fit > best.fit) best = { frame, fit };
  }
  return best.frame;
}
