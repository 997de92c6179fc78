import { warpedSource } from '#main/raster/warp';
import { compose, type Homography, IDENTITY, translation } from '#main/shared/imagery/alignment';
import type { RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { areaOf, levelToFit, sizeAtLevel, wholeWindow } from '#main/shared/window';
import { Ecc, type SizedPlane } from './ecc';
import type { BandStart } from './lens-starts';
import { edgePyramid, edgesOf, ROUGHLY, register } from './register';

/** A band's usual warp in a flight, and how well its edges then match the reference band's. */
export interface UsualWarp extends BandStart {
  correlation: number;
}

export interface Shift {
  /** In the scene's own pixels. */
  shift: Point;
  correlation: number;
}

/** A shift is fixed well enough by a few patches of this side, px. */
const PATCH_SIDE = 112;
/** Invalid rows between patches, so that none runs into the next. */
const GAP = 4;
/** Lenses distort unlike each other, so one patch in the middle would give a shift that fits only there. */
const PLACES: Point[] = [
  [0.22, 0.22],
  [0.78, 0.22],
  [0.22, 0.78],
  [0.78, 0.78],
];
/** Patches are cut from a picture no larger than the first, and a wider search is made in one no larger than the second, px. */
const SIDES = { patch: 1100, search: 400 };
/** A match counts if it is this good, and this share of what is usual in the flight. */
const MATCH = { least: 0.2, share: 0.6 };

/** The edges of a band, through a warp, in patches side by side. Their places are shares of the scene's sides. */
export async function edgesNear(
  source: RasterSource,
  band: number,
  { warp, level }: BandStart,
  places: Point[],
): Promise<SizedPlane> {
  const size = sizeAtLevel(source.info, level);
  const patch = { width: Math.min(PATCH_SIDE, size.width), height: Math.min(PATCH_SIDE, size.height) };
  const strip = { x: 0, y: 0, width: patch.width, height: places.length * (patch.height + GAP) };
  const plane = new Float32Array(areaOf(strip)).fill(Number.NaN);
  for (const [at, [across, down]] of places.entries()) {
    const x = Math.round(across * (size.width - patch.width));
    const y = Math.round(down * (size.height - patch.height));
    const [read] = await through(source, warp).read({ x, y, ...patch }, level, [band]);
    plane.set(read, at * (patch.height + GAP) * patch.width);
  }
  return edgesOf({ ...strip, plane });
}

const through = (source: RasterSource, warp: Homography): RasterSource =>
  warpedSource(
    source,
    source.info.bands.map(() => warp),
  );

/** The nearest shift that lays one patch of edges on another. */
export function shiftBetween(still: SizedPlane, moving: SizedPlane, level: number): Shift {
  const { warp, correlation } = new Ecc(still, moving.plane, 'translation').maximise(
    IDENTITY,
    'translation',
    ROUGHLY,
  );
  return { shift: [warp[2] * 2 ** level, warp[5] * 2 ** level], correlation };
}

/** The same from afar, for a capture that was taken much nearer to the ground than the rest. */
async function searchShift(
  source: RasterSource,
  reference: number,
  band: number,
  warp: Homography,
): Promise<Point> {
  const level = levelToFit(source.info, SIDES.search);
  const size = sizeAtLevel(source.info, level);
  const pyramidOf = async (from: RasterSource, at: number): Promise<SizedPlane[]> =>
    edgePyramid({ ...size, plane: (await from.read(wholeWindow(size), level, [at]))[0] });
  const fit = register(
    await pyramidOf(source, reference),
    await pyramidOf(through(source, warp), band),
    'translation',
  );
  return [fit.warp[2] * 2 ** level, fit.warp[5] * 2 ** level];
}

/**
 * A camera's lenses keep their places, so a capture's warps differ from its flight's only by a shift, which comes from
 * its height and from the moment at which each lens was exposed. Null for a band with no usual warp, or no match.
 */
export async function refineWarps(
  source: RasterSource,
  reference: number,
  usual: (UsualWarp | null)[],
): Promise<(Homography | null)[]> {
  const stills = new Map<number, SizedPlane>();
  async function refine(band: number, own: UsualWarp, start: Homography): Promise<Homography | null> {
    const level = Math.max(own.level, levelToFit(source.info, SIDES.patch));
    const still =
      stills.get(level) ?? (await edgesNear(source, reference, { warp: IDENTITY, level }, PLACES));
    stills.set(level, still);
    const moving = await edgesNear(source, band, { warp: start, level }, PLACES);
    const { shift, correlation } = shiftBetween(still, moving, level);
    const isMatch = correlation >= Math.max(MATCH.least, MATCH.share * own.correlation);
    return isMatch ? compose(start, translation(...shift)) : null;
  }
  const warps: (Homography | null)[] = [];
  for (const [band, own] of usual.entries()) {
    if (band === reference || !own) warps.push(own && IDENTITY);
    else {
      const fromAfar = async (): Promise<Homography> =>
        compose(own.warp, translation(...(await searchShift(source, reference, band, own.warp))));
      warps.push((await refine(band, own, own.warp)) ?? (await refine(band, own, await fromAfar())));
    }
  }
  return warps;
}
