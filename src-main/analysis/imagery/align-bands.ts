import { bandsNamed } from '#main/raster/bands-named';
import type { Progress } from '#main/raster/blocks';
import { Moments } from '#main/raster/moments';
import { warpedSource } from '#main/raster/warp';
import { type Band, bandsWhere, isMeasured } from '#main/shared/band';
import { findBand } from '#main/shared/band-names';
import {
  applyHomography,
  type BandAlignment,
  compose,
  type Homography,
  IDENTITY,
  inCoarserPixels,
  type Motion,
  type SceneAlignment,
  translation,
} from '#main/shared/imagery/alignment';
import { InputError } from '#main/shared/input-error';
import { boxOutline } from '#main/shared/outline';
import type { RasterInfo, RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import {
  growWindow,
  intersect,
  levelToFit,
  type Size,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';

import type { SizedPlane } from './ecc';
import type { BandStart } from './lens-starts';
import { edgePyramid, register } from './register';

export interface AlignOptions {
  /** By default a homography for a camera's capture, and a translation for an orthophoto. */
  motion?: Motion;
  /** By default green, or the middle band. */
  reference?: string;
}

/** A picture larger than this, px a side, is aligned on an overview or, by translation, on a part of it. */
const LARGEST_SIDE = 2048;
const MOST_BANDS = 32;
/** A cube is seen through one slit, and its bands need no alignment. */
const MOST_LENSES = 12;
/** Below this, or with a corner moved further than this share of the side, the peak that was found is chance. */
const LEAST_CORRELATION = 0.12;
const LARGEST_MOVE = 0.3;
/** A warp that stretches or turns by more than this share can fit almost anything a little, so it must fit better. */
const BENT = { share: 0.04, leastCorrelation: 0.3 };

const moved = (warp: Homography, point: Point): Point =>
  applyHomography(warp, point).map((value, axis) => value - point[axis]) as Point;

const isRigid = (warp: Homography): boolean =>
  [0, 1, 3, 4].every((at) => Math.abs(warp[at] - IDENTITY[at]) <= BENT.share);

function isNear(warp: Homography, size: Size): boolean {
  const [[corners]] = boxOutline(wholeWindow(size));
  return corners.every(
    (corner) => Math.hypot(...moved(warp, corner)) <= LARGEST_MOVE * Math.max(size.width, size.height),
  );
}

/** All of a small scene. Of a large one, the part with most valid pixels, among the middle and four places around it. */
export async function fullestPart(source: RasterSource, band: number): Promise<Window> {
  const { width, height } = source.info;
  if (levelToFit(source.info, LARGEST_SIDE) === 0) return wholeWindow(source.info);
  let best = { window: wholeWindow(source.info), count: -1 };
  for (const [x, y] of [
    [2, 2],
    [1, 1],
    [3, 1],
    [1, 3],
    [3, 3],
  ]) {
    const window = intersect(
      growWindow({ x: (x * width) >> 2, y: (y * height) >> 2, width: 0, height: 0 }, LARGEST_SIDE / 4),
      wholeWindow(source.info),
    );
    const { count } = new Moments().add((await source.read(window, 0, [band]))[0]);
    if (count > best.count) best = { window, count };
  }
  return best.window;
}

export function hasLenses({ bands }: RasterInfo): boolean {
  const count = bands.filter(isMeasured).length;
  return count > 0 && count <= MOST_LENSES && bandsToAlign(bands).length > 1;
}

export function bandsToAlign(bands: Band[]): number[] {
  return bandsWhere(bands, (band) => isMeasured(band) || band.role === 'context');
}

/** Green, or the middle band. */
export function usualReference(bands: Band[]): number {
  const aligned = bandsToAlign(bands);
  const green = findBand(bands, 'green');
  return aligned.includes(green) ? green : aligned[(aligned.length - 1) >> 1];
}

export function referenceOf(bands: Band[], { reference }: AlignOptions): number {
  return reference ? bandsNamed(bands, [reference])[0] : usualReference(bands);
}

/** How each band, or `only` some, must be warped to lie on the reference band. */
export async function alignBands(
  source: RasterSource,
  options: AlignOptions & { only?: number[]; starts?: BandStart[] },
  progress?: Progress,
): Promise<SceneAlignment> {
  const { info } = source;
  const bands = bandsToAlign(info.bands);
  if (bands.length < 2 || bands.length > MOST_BANDS)
    throw new InputError(`Alignment takes 2 to ${MOST_BANDS} bands, and the scene has ${bands.length}.`);
  const reference = referenceOf(info.bands, options);
  const motion = options.motion ?? (info.transform ? 'translation' : 'homography');
  const isPart = motion === 'translation';
  const level = isPart ? 0 : levelToFit(info, LARGEST_SIDE);
  const window = isPart ? await fullestPart(source, reference) : wholeWindow(sizeAtLevel(info, level));
  async function pyramidOf(band: number, start: Homography): Promise<SizedPlane[]> {
    const warps = info.bands.map(() => start);
    const [plane] = await warpedSource(source, warps).read(window, level, [band]);
    return edgePyramid({ width: window.width, height: window.height, plane });
  }

  const fixed = await pyramidOf(reference, IDENTITY);
  async function fitFrom(band: number, start: BandStart): Promise<BandAlignment> {
    const skipped = Math.max(0, Math.min(fixed.length - 1, start.level - level));
    const fit =
      band === reference
        ? { warp: IDENTITY, correlation: 1, correlationBefore: 1 }
        : register(fixed.slice(skipped), (await pyramidOf(band, start.warp)).slice(skipped), motion);
    const inWindow = inCoarserPixels(fit.warp, 2 ** -skipped);
    const found = inCoarserPixels(
      compose(translation(window.x, window.y), inWindow, translation(-window.x, -window.y)),
      2 ** -level,
    );
    const isAligned =
      isNear(found, info) && fit.correlation >= (isRigid(found) ? LEAST_CORRELATION : BENT.leastCorrelation);
    const { correlationBefore } = fit;
    const isBetter = isAligned && fit.correlation > correlationBefore;
    const warp = isBetter ? compose(start.warp, found) : start.warp;
    return {
      name: info.bands[band].name,
      correlation: isBetter ? fit.correlation : correlationBefore,
      correlationBefore,
      offset: moved(warp, [info.width / 2, info.height / 2]),
      warp,
      isAligned,
    };
  }

  const aligned: BandAlignment[] = [];
  for (const band of options.only ?? bands) {
    progress?.(aligned.length / bands.length);
    const start = options.starts?.[band] ?? { warp: IDENTITY, level: 0 };
    const fit = await fitFrom(band, start);
    // A file that was resized may have kept the focal length of its original.
    const plain = start.warp === IDENTITY ? fit : await fitFrom(band, { ...start, warp: IDENTITY });
    aligned.push(plain.isAligned && plain.correlation > fit.correlation ? plain : fit);
  }
  return { reference: info.bands[reference].name, motion, bands: aligned };
}

/** A warp for each of the scene's bands. An ordinary camera's colours have their grey's. */
export function warpsOf(
  { info }: Pick<RasterSource, 'info'>,
  { bands }: Pick<SceneAlignment, 'bands'>,
): Homography[] {
  return info.bands.map(
    ({ name, role }) =>
      bands.find((band) => band.name === (role === 'colour' ? 'vis' : name))?.warp ?? IDENTITY,
  );
}
