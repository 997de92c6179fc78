import { bandsNamed } from '#main/raster/bands-named';
import type { Progress } from '#main/raster/blocks';
import { Moments } from '#main/raster/moments';
import { bandsWhere, isMeasured } from '#main/shared/band';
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
import type { RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import {
  growWindow,
  intersect,
  levelToFit,
  sizeAtLevel,
  type Window,
  wholeWindow,
} from '#main/shared/window';

import type { SizedPlane } from './ecc';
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
/** Below this, or with a corner moved further than this share of the side, the peak that was found is chance. */
const LEAST_CORRELATION = 0.12;
const LARGEST_MOVE = 0.3;

/** Of the middle and four places around it, the part with most valid pixels. */
async function fullestPart(source: RasterSource, band: number): Promise<Window> {
  const { width, height } = source.info;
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

/** How each band must be warped to lie on the reference band. */
export async function alignBands(
  source: RasterSource,
  options: AlignOptions,
  progress?: Progress,
): Promise<SceneAlignment> {
  const { info } = source;
  const bands = bandsWhere(info.bands, (band) => isMeasured(band) || band.role === 'context');
  if (bands.length < 2 || bands.length > MOST_BANDS)
    throw new InputError(`Alignment takes 2 to ${MOST_BANDS} bands, and the scene has ${bands.length}.`);
  const green = findBand(info.bands, 'green');
  const reference = options.reference
    ? bandsNamed(info.bands, [options.reference])[0]
    : green >= 0
      ? green
      : bands[(bands.length - 1) >> 1];
  const motion = options.motion ?? (info.transform ? 'translation' : 'homography');
  const isPart = motion === 'translation' && levelToFit(info, LARGEST_SIDE) > 0;
  const level = isPart ? 0 : levelToFit(info, LARGEST_SIDE);
  const window = isPart ? await fullestPart(source, reference) : wholeWindow(sizeAtLevel(info, level));
  const pyramidOf = async (band: number): Promise<SizedPlane[]> =>
    edgePyramid({
      width: window.width,
      height: window.height,
      plane: (await source.read(window, level, [band]))[0],
    });

  const moved = (warp: Homography, point: Point): Point =>
    applyHomography(warp, point).map((value, axis) => value - point[axis]) as Point;
  const corners: Point[] = [
    [0, 0],
    [info.width, 0],
    [0, info.height],
    [info.width, info.height],
  ];
  const fixed = await pyramidOf(reference);
  const aligned: BandAlignment[] = [];
  for (const band of bands) {
    progress?.(aligned.length / bands.length);
    const fit =
      band === reference
        ? { warp: IDENTITY, correlation: 1, correlationBefore: 1 }
        : register(fixed, await pyramidOf(band), motion);
    const found = inCoarserPixels(
      compose(translation(window.x, window.y), fit.warp, translation(-window.x, -window.y)),
      2 ** -level,
    );
    const isSound = corners.every(
      (corner) => Math.hypot(...moved(found, corner)) <= LARGEST_MOVE * Math.max(info.width, info.height),
    );
    const isAligned = isSound && fit.correlation >= LEAST_CORRELATION;
    const warp = isAligned && fit.correlation > fit.correlationBefore ? found : IDENTITY;
    const { correlationBefore } = fit;
    const offset = moved(warp, [info.width / 2, info.height / 2]);
    aligned.push({
      name: info.bands[band].name,
      correlation: warp === IDENTITY ? correlationBefore : fit.correlation,
      correlationBefore,
      offset,
      warp,
      isAligned,
    });
  }
  return { reference: info.bands[reference].name, motion, bands: aligned };
}

/** A warp for each of the scene's bands. An ordinary camera's colours have their grey's. */
export function warpsOf({ info }: Pick<RasterSource, 'info'>, { bands }: SceneAlignment): Homography[] {
  return info.bands.map(
    ({ name, role }) =>
      bands.find((band) => band.name === (role === 'colour' ? 'vis' : name))?.warp ?? IDENTITY,
  );
}
