import { cropPlane } from '#main/formats/planes';
import { featuresFromRows, meanOf } from '#main/learning/features';
import { bandRanges } from '#main/raster/band-ranges';
import { BLOCK_SAMPLES, type Progress, readBands } from '#main/raster/blocks';
import type { ValueRange } from '#main/shared/band';
import { findBand } from '#main/shared/band-names';
import { InputError } from '#main/shared/input-error';
import {
  type GroupReport,
  type ModelKind,
  orderOf,
  type Recommendation,
} from '#main/shared/prediction/prediction';
import type { RasterSource } from '#main/shared/raster';
import { areaOf, type Window, wholeWindow } from '#main/shared/window';
import { type BandLook, bandLook, richContext } from './band-looks';
import { contextOf, predictBand } from './band-models';
import type { BandPredictor } from './band-predictor';
import { contextChannels, contextState, greyReader } from './context-state';
import { bestKind } from './evaluate';
import { noveltyOf } from './novelty';
import { SEARCHED_BANDS } from './search-bands';
import { cellsOf } from './windows';

/** A capture's pictures would be decoded again for every cell. Serves only these bands, at full resolution. */
async function heldIfSmall(source: RasterSource, bands: number[]): Promise<RasterSource> {
  const whole = wholeWindow(source.info);
  if (areaOf(whole) * bands.length > BLOCK_SAMPLES) return source;
  const planes = await source.read(whole, 0, bands);
  return {
    info: source.info,
    read: async (window, _level, wanted) =>
      wanted.map((band) => cropPlane(planes[bands.indexOf(band)], whole, window)),
  };
}

/** Each cell that has valid pixels: its rich context, or only its context state where the scene lacks some bands. */
async function describeCells(
  scene: RasterSource,
  { report, ranges: own }: BandPredictor,
  isWhole: boolean,
  progress?: Progress,
): Promise<{ cell: Window; row: number[] }[]> {
  const bands = isWhole ? report.bands.map((name) => findBand(scene.info.bands, name)) : [];
  const channels = contextChannels(scene.info, report.contextBand);
  const used = [...new Set([...bands, ...channels])];
  const cells = cellsOf(scene.info, report.window);
  const source = cells.length > 1 ? await heldIfSmall(scene, used) : scene;
  const usedRanges = await bandRanges(source, used, (share) => progress?.(share / 2));
  const rangeOf = (band: number): ValueRange | null => usedRanges[used.indexOf(band)];
  const found = bands.map(rangeOf);
  const empty = report.bands.filter((_, band) => found[band] === null);
  if (empty.length) throw new InputError(`there is no valid pixel in ${empty.join(', ')}.`);
  const ranges = report.bands.map((name, band) =>
    Object.hasOwn(own, name) ? own[name] : (found[band] as ValueRange),
  );
  const readGrey = await greyReader(source, report.contextBand, channels.map(rangeOf));
  const described = [];
  for (const [index, { cell, window }] of cells.entries()) {
    progress?.((1 + index / cells.length) / 2);
    const context = await contextState(readGrey, window);
    if (!context) continue;
    const looks: (BandLook | null)[] = [];
    for await (const { plane } of readBands(source, window, 0, bands))
      looks.push(bandLook(plane, window, ranges[looks.length]));
    if (looks.every((look) => look !== null)) described.push({ cell, row: richContext(context, looks) });
  }
  if (described.length === 0) throw new InputError('too few pixels are valid for a context state.');
  return described;
}

export function groupIndex({ report }: BandPredictor, group: string): number {
  const names = report.groups.map((trained) => trained.group);
  const index = [group, group.toLowerCase().replace('gray', 'grey')]
    .map((name) => names.indexOf(name))
    .find((at) => at >= 0);
  if (index === undefined)
    throw new InputError(`The model has no group "${group}". Its groups are ${names.join(', ')}.`);
  return index;
}

/** The model that validated best among those that can run. The ranking forest reads every band. */
function usableKind({ best, evaluations }: GroupReport, isWhole: boolean): ModelKind {
  if (isWhole || best !== 'ranker') return best;
  return bestKind(
    evaluations.map((one) => ({ ...one, models: one.models.filter(({ kind }) => kind !== 'ranker') })),
  );
}

/**
 * The order of those of a model's bands that the scene has, from the mean scores of its cells. Unless `chosenKind` says,
 * that is by the model that validated best, and on unfamiliar ground by the static order.
 */
export async function recommend(
  source: RasterSource,
  predictor: BandPredictor,
  group: number,
  chosenKind?: ModelKind,
  progress?: Progress,
): Promise<Recommendation> {
  const { bands, groups } = predictor.report;
  const { staticOrder, search } = groups[group];
  const has = (name: string): boolean => findBand(source.info.bands, name) >= 0;
  const missing = bands.filter((name) => !has(name));
  if (bands.length - missing.length < 2 || (missing.length && chosenKind === 'ranker'))
    throw new InputError(`the model is for other bands. The scene lacks ${missing.join(', ')}.`);
  const cells = await describeCells(source, predictor, missing.length === 0, progress);
  const features = featuresFromRows(cells.map(({ row }) => row));
  const novelties = noveltyOf(predictor.experience, contextOf(features));
  const novelty = novelties.toSorted((a, b) => a - b)[Math.floor(cells.length / 2)];
  const kind = chosenKind ?? (novelty > 1 ? 'static' : usableKind(groups[group], missing.length === 0));
  const scores =
    kind === 'static' ? null : predictor.models[group].map((models) => predictBand(models, kind, features));
  const orderBy = (pick: (plane: Float32Array) => number, isPredicted: boolean = true): string[] =>
    (scores && isPredicted ? orderOf(scores.map(pick)).map((band) => bands[band]) : staticOrder).filter(has);
  const order = orderBy(meanOf);
  return {
    bands: order,
    searchBands: search?.sets.find((set) => set.every(has)) ?? order.slice(0, SEARCHED_BANDS),
    kind,
    novelty,
    unfamiliar: novelty > 1,
    cells: cells.map(({ cell }, index) => ({
      window: cell,
      band: orderBy((plane) => plane[index], chosenKind !== undefined || novelties[index] <= 1)[0],
      unfamiliar: novelties[index] > 1,
    })),
  };
}
