import { scoreKernels } from '#main/kernels/scores';
import { dependentVariables, type LinearMap, variances, whitening } from '#main/learning/gaussian';
import { bandsNamed } from '#main/raster/bands-named';
import type { Progress } from '#main/raster/blocks';
import { type Band, bandsWhere, isMeasured, isThermal } from '#main/shared/band';
import { channelsOf } from '#main/shared/channels';
import { type DetectorMethod, type DetectorSettings, MATCH_METHODS } from '#main/shared/detection/detection';
import type { GradedChannel } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo, RasterSource } from '#main/shared/raster';
import { areaOf, sizeAtLevel } from '#main/shared/window';
import { channelSource } from '../channel-source';
import { findFill, fitSample, readSample } from '../scene-sample';
import { fitMatch, type MatchModel } from './classical-detectors';
import { type DefaultModel, fitDefault, OCTAVE_SIZE } from './default-detector';
import { MOST_FEATURES, reduceBands } from './reduction';
import { soughtIn } from './sought-spectrum';

/** A cube with more bands than this has its neighbours averaged first. */
const MOST_CHANNELS = 96;
/** A vehicle, a net or a person lying down. */
const USUAL_SIZE_M = 2.5;
/** Cubes are flown at coarse resolution, so without a scale their targets are taken to be small, px. */
const CUBE_SIZE = 6;
/** Without a scale, px. A camera of more pixels sees the same ground more finely, so it is a share of the picture's side. */
const PICTURE_SIZE = { share: 1 / 56, least: 25, most: 80 };
/** The default detector never reduces a scene to fewer pixels than this: it is cheap enough, and the size may be wrong. */
const FEWEST_PIXELS = 250 ** 2;
/** It learns from an eighth of the scene, within these bounds, px. */
const SAMPLE = { share: 1 / 8, least: 400 ** 2, most: 640 ** 2 };
/** As a fraction, with room for glints. */
const HIGHEST_REFLECTANCE = 2;

/** The scene was read, and has nothing in it to search. */
export class FlatSceneError extends InputError {}

export type Scorer =
  | { kind: 'default'; model: DefaultModel }
  | { kind: 'rx'; whitening: LinearMap }
  | { kind: 'local-rx'; features: LinearMap; windows: [number, number] }
  | { kind: 'match'; model: MatchModel };

/** A detector that has learnt one scene's background. Any worker can score any block with it. */
export interface FittedDetector {
  channels: GradedChannel[];
  /** The overview that it works on, and the size sought there, px. */
  level: number;
  size: number;
  fill: Float32Array | null;
  scorer: Scorer;
  warnings: string[];
}

function sizeSought({ size }: DetectorSettings, { gsd, width, height }: RasterInfo, isCube: boolean): number {
  if (size?.unit === 'px') return size.value;
  if (gsd !== null) return (size?.value ?? USUAL_SIZE_M) / gsd;
  if (size) throw new InputError('The scene’s scale is not known, so give the size sought in pixels.');
  const { share, least, most } = PICTURE_SIZE;
  const usual = isCube ? CUBE_SIZE : Math.max(least, Math.min(most, share * Math.sqrt(width * height)));
  return Math.min(usual, Math.min(width, height) / 5);
}

function usesDefault(method: DetectorMethod): method is 'default' | 'learned' {
  return method === 'default' || method === 'learned';
}

function chooseBands({ bands: names, method }: DetectorSettings, bands: Band[]): number[] {
  if (names === null) {
    // The ordinary camera's colours add a second look at the ground, which the default detector gains from.
    const withColours = usesDefault(method) || !bands.some(isMeasured);
    return bandsWhere(bands, (band) => isMeasured(band) || (withColours && band.role === 'colour'));
  }
  return bandsNamed(bands, names);
}

interface SearchPlan extends Pick<FittedDetector, 'level' | 'size'> {
  /** The positions of the bands to search. */
  chosen: number[];
}

export function planSearch(info: RasterInfo, settings: DetectorSettings): SearchPlan {
  const { method, sought } = settings;
  const { bands } = info;
  const isMatch = MATCH_METHODS.includes(method);
  if (isMatch && !sought) throw new InputError('This detector needs a target or a spectrum to find more of.');
  // An angle between spectra means nothing with a temperature among them.
  const isUsable = (band: Band): boolean =>
    !isMatch ||
    (sought !== null && soughtIn(sought, band) !== null && !(method === 'sam' && isThermal(band)));
  const chosen = chooseBands(settings, bands).filter((band) => isUsable(bands[band]));
  if (chosen.length === 0)
    throw new InputError(
      isMatch ? 'The sought spectrum covers none of the scene’s bands.' : 'The scene has no band to search.',
    );

  const asked = sizeSought(settings, info, chosen.length > MOST_FEATURES);
  const size = Math.max(1, Math.min(asked, Math.max(info.width, info.height)));
  // The size sought falls on the second octave, which leaves one for smaller things.
  const suited = Math.round(Math.log2(size / OCTAVE_SIZE)) - 1;
  const coarsest = Math.floor(Math.log2(areaOf(info) / FEWEST_PIXELS) / 2);
  const level = usesDefault(method) ? Math.max(0, Math.min(suited, coarsest)) : 0;
  return { chosen, level, size: size / 2 ** level };
}

export async function fitDetector(
  scene: RasterSource,
  settings: DetectorSettings,
  progress?: Progress,
): Promise<FittedDetector> {
  const { method, sought, windows } = settings;
  const { bands } = scene.info;
  const { chosen, level, size } = planSearch(scene.info, settings);
  const all = channelsOf(bands, MOST_CHANNELS, chosen);
  const share = SAMPLE.share * areaOf(sizeAtLevel(scene.info, level));
  const mostPixels = usesDefault(method) ? Math.max(SAMPLE.least, Math.min(SAMPLE.most, share)) : undefined;
  const raw = await readSample(channelSource(scene, all), level, progress, mostPixels);

  const warnings: string[] = [];
  const nameOf = (channel: GradedChannel): string =>
    channel.bands.length === 1 ? bands[channel.bands[0]].name : channel.label;
  const hasData = all.map((_, at) =>
    raw.some(({ planes }) => planes[at].some((value) => !Number.isNaN(value))),
  );
  for (const channel of all.filter((_, at) => !hasData[at]))
    warnings.push(`Band ${nameOf(channel)} has no valid pixel, and was left out.`);
  const channels = all.filter((_, at) => hasData[at]);
  if (channels.length === 0) throw new InputError('The scene has no valid pixel.');
  const sample = raw.map(({ window, planes }) => ({ window, planes: planes.filter((_, at) => hasData[at]) }));
  const source = channelSource(scene, channels);
  const fill = await findFill(source, level, sample);
  if (fill) for (const { planes } of sample) scoreKernels.clearFill(planes, fill);

  const statistics = fitSample(sample);
  const whitened = whitening(statistics);
  const dependent = dependentVariables(whitened);
  if (dependent.length === channels.length)
    throw new FlatSceneError('Every band is constant or empty, so nothing can stand out.');
  for (const at of statistics.count > channels.length ? dependent : []) {
    warnings.push(
      `Band ${nameOf(channels[at])} ${variances(statistics)[at] > 0 ? 'repeats other bands' : 'is constant'}, and was left out.`,
    );
  }

  function scorer(): Scorer {
    if (usesDefault(method)) return { kind: 'default', model: fitDefault(sample, source.info.bands, size) };
    if (method === 'rx') return { kind: 'rx', whitening: whitened };
    if (method === 'local-rx')
      return { kind: 'local-rx', features: reduceBands(statistics).features, windows };
    const spectrum = channels.map(
      (channel) =>
        channel.bands.reduce((sum, band) => sum + Number(sought && soughtIn(sought, bands[band])), 0) /
        channel.bands.length,
    );
    const isUncalibrated =
      Math.max(...statistics.mean) > HIGHEST_REFLECTANCE && Math.max(...spectrum) <= HIGHEST_REFLECTANCE;
    if (method !== 'sam' && sought && 'values' in sought && isUncalibrated)
      throw new InputError(
        'The library holds reflectance and the scene does not. Use the spectral angle, which ignores scale.',
      );
    return { kind: 'match', model: fitMatch(method, statistics, spectrum) };
  }
  return { channels, level, size, fill, scorer: scorer(), warnings };
}

export function isCubeSearch({ scorer }: FittedDetector): boolean {
  return scorer.kind === 'default' && scorer.model.kind === 'cube';
}
