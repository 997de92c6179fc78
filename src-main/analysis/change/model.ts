import { fitSample, readSample, thinSample } from '#main/analysis/scene-sample';
import type { LinearMap } from '#main/learning/gaussian';
import { type Progress, readPadded } from '#main/raster/blocks';
import { gather } from '#main/raster/mask';
import type { ChangeMethod, Dates } from '#main/shared/change/change';
import type { Plane, RasterSource } from '#main/shared/raster';
import { coarser, type Window } from '#main/shared/window';
import { fitLight, type Light } from './light';
import { fitMad, fitReweightedMad } from './mad';
import { fitShade, type Shade } from './shade';

/** What is learnt of two dates as a whole, as plain numbers. */
export interface ChangeModel {
  light: Light;
  /** Null where there are too few bands to tell shade by its colour. */
  shade: Shade | null;
  /** For the classical methods. */
  mad: { origin: number[]; matrix: number[]; correlations: number[] } | null;
}

const FITTED_PIXELS = 40_000;
/** Less shared ground than this, in pixels of the sample, says nothing of the light. */
const LEAST_PIXELS = 256;

export function madOf({ origin, matrix }: NonNullable<ChangeModel['mad']>): LinearMap {
  return { origin: Float64Array.from(origin), matrix: Float64Array.from(matrix) };
}

/** Every channel of two registered dates, the first date's first. */
export async function readBoth(
  { before, after }: Dates<RasterSource>,
  window: Window,
  level: number,
): Promise<Plane[]> {
  const bands = [...before.info.bands.keys()];
  return [
    ...(await readPadded(before, window, level, bands)),
    ...(await readPadded(after, window, level, bands)),
  ];
}

export function splitDates(planes: Plane[]): Dates<Plane[]> {
  return { before: planes.slice(0, planes.length / 2), after: planes.slice(planes.length / 2) };
}

/** Fits a method to a sample of the frame of two registered dates. Null where they share too little ground. */
export async function fitChangeModel(
  dates: Dates<RasterSource>,
  { frame, level, method }: { frame: Window; level: number; method: ChangeMethod },
  progress?: Progress,
): Promise<ChangeModel | null> {
  const { x, y, width, height } = coarser(frame, 2 ** level);
  const { bands } = dates.before.info;
  const framed: RasterSource = {
    info: { ...dates.before.info, width, height, bands: [...bands, ...bands] },
    read: (window) => readBoth(dates, { ...window, x: x + window.x, y: y + window.y }, level),
  };
  const sample = await readSample(framed, 0, progress);
  const joint = fitSample(sample);
  if (joint.count < LEAST_PIXELS) return null;
  const sampled = sample.reduce((sum, { planes }) => sum + planes[0].length, 0);
  const thinned = thinSample(sample, (FITTED_PIXELS * sampled) / joint.count);
  const shown = Int32Array.from(thinned[0].keys()).filter((at) =>
    thinned.every((plane) => !Number.isNaN(plane[at])),
  );
  const pixels = thinned.map((plane) => gather(plane, shown));
  const light = fitLight(splitDates(pixels), bands);
  if (method === 'default') return { light, shade: fitShade(splitDates(pixels), light, bands), mad: null };
  const { origin, matrix, correlations } =
    method === 'mad' ? fitMad(joint) : fitReweightedMad(pixels, fitMad(joint));
  return { light, shade: null, mad: { origin: [...origin], matrix: [...matrix], correlations } };
}
