import { cropPlane } from '#main/formats/planes';
import { featuresFromRows, meanOf } from '#main/learning/features';
import { bandRanges } from '#main/raster/band-ranges';
import { BLOCK_SAMPLES, type Progress, readBands } from '#main/raster/blocks';
import type { ValueRange } from '#main/shared/band';
import { findBand } from '#main/shared/band-names';
import { InputError } from '#main/shared/input-error';
import { type ModelKind, orderOf, type Recommendation } from '#main/shared/prediction/prediction';
import type { RasterSource } from '#main/shared/raster';
import { areaOf, type Window, wholeWindow } from '#main/shared/window';
import { type BandLook, bandLook, richContext } from './band-looks';
import { contextOf, predictBand } from './band-models';
import type { BandPredictor } from './band-predictor';
import { contextChannels, contextState, greyReader } from './context-state';
import { noveltyOf } from './novelty';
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

/** The rich context of each cell that has valid pixels. */
async function describeCells(
  scene: RasterSource,
  { report, ranges: own }: BandPredictor,
  progress?: Progress,
): Promise<{ cell: Window; row: number[] }[]> {
  const bands = report.bands.map((name) => findBand(scene.info.bands, name));
  const missing = report.bands.filter((_, band) => bands[band] < 0);
  if (missing.length)
    throw new InputError(`the model is for other bands. The scene lacks ${missing.join(', ')}.`);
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

/** The scene's band order, from the mean scores of its cells, by the model that validated best unless `kind` says. */
export async function recommend(
  source: RasterSource,
  predictor: BandPredictor,
  group: number,
  chosenKind?: ModelKind,
  progress?: Progress,
): Promise<Recommendation> {
  const { bands, groups } = predictor.report;
  const { best, staticOrder } = groups[group];
  const kind = chosenKind ?? best;
  const cells = await describeCells(source, predictor, progress);
  const features = featuresFromRows(cells.map(({ row }) => row));
  const scores = predictor.models[group].map((models, band) =>
    kind === 'static'
      ? new Float32Array(cells.length).fill(-staticOrder.indexOf(bands[band]))
      : predictBand(models, kind, features),
  );
  const novelties = noveltyOf(predictor.experience, contextOf(features));
  const novelty = novelties.toSorted((a, b) => a - b)[Math.floor(cells.length / 2)];
  return {
    bands: orderOf(scores.map(meanOf)).map((band) => bands[band]),
    kind,
    novelty,
    unfamiliar: novelty > 1,
    cells: cells.map(({ cell }, index) => ({
      window: cell,
      band: bands[orderOf(scores.map((plane) => plane[index]))[0]],
      unfamiliar: novelties[index] > 1,
    })),
  };
}
