import { join } from 'node:path';
import { distanceIfApart } from '#main/analysis/change/first-guess';
import type { ChangeModel } from '#main/analysis/change/model';
import { levelLike } from '#main/analysis/change/registration';
import { workingScale } from '#main/analysis/change/scores-source';
import { isPairedByOrder, sharedChannels } from '#main/analysis/change/shared-bands';
import { discard } from '#main/formats/change-files';
import { isLarge } from '#main/formats/raster-limits';
import { writeWholeFile } from '#main/formats/write-whole';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import readInfo from '#main/scenes/tasks/info';
import { writeRaster } from '#main/scenes/write-raster';
import { isMeasured } from '#main/shared/band';
import {
  awaitDates,
  type ChangeSettings,
  type ComparedGround,
  type Dates,
  mapDates,
  SCORE_BANDS,
  WIDE,
} from '#main/shared/change/change';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import { roundLength } from '#main/shared/scale';
import { shortened } from '#main/shared/wording';
import type { DatePictures } from './date-pictures';
import { findChanges } from './find-changes';
import type { FoundChange } from './list-changes';
import { registerDates } from './register-dates';
import type { RegistrationFile } from './sources/registered';
import fit from './tasks/fit';

export interface Comparison {
  /** Strongest first. */
  changes: FoundChange[];
  compared: ComparedGround;
  /** The names of the channels that both dates have. */
  channels: string[];
  /** The level of the first date's grid at which the scores were computed. */
  level: number;
  model: ChangeModel;
}

export const registrationPath = (folder: string): string => join(folder, 'registration.json');
export const scoresPath = (folder: string): string => join(folder, 'scores.tif');
const wideScoresPath = (folder: string): string => join(folder, 'wide-scores.tif');

/** A source of the second date on the grid of the first, by the registration in a comparison's folder. */
export function registeredIn(folder: string, source: SourceDescription): SourceDescription {
  return { kind: 'registered', settings: { source, path: registrationPath(folder) } };
}

/** Some of the `SCORE_BANDS` in a comparison's folder, on the grid of the first date. */
export function scoresIn(
  folder: string,
  bands: number[],
  level: number,
  grid: RasterInfo,
): SourceDescription {
  return { kind: 'enlarged', settings: { source: describeFile(scoresPath(folder)), bands, level, grid } };
}

/** All the `SCORE_BANDS` of the `WIDE` comparison, in the same way. `level` is that of the usual one. */
export function wideScoresIn(folder: string, level: number, grid: RasterInfo): SourceDescription {
  const source = describeFile(wideScoresPath(folder));
  const bands = Object.values(SCORE_BANDS);
  return { kind: 'enlarged', settings: { source, bands, level: level + WIDE.levels, grid } };
}

function refusal({ before, after }: Dates<DatePictures>, cause: string): InputError {
  return new InputError(`${before.name} and ${after.name}: ${cause}`);
}

/** Narrows a source of either date to the channels that both have. */
function sharedBy(
  dates: Dates<DatePictures>,
  work: Work,
): Dates<(source: SourceDescription) => SourceDescription> {
  const bands = mapDates(dates, ({ info }) => info.bands);
  const shared = sharedChannels(bands);
  if (isPairedByOrder(bands))
    work.warn([
      `${dates.before.name} and ${dates.after.name}: only one names its bands, so they are paired in their order.`,
    ]);
  if (shared.before.length > 0)
    return mapDates(shared, (channels) => (source) => ({ kind: 'channels', settings: { source, channels } }));
  const names = mapDates(dates, ({ info }) => {
    const measured = info.bands.filter(isMeasured);
    return shortened((measured.length ? measured : info.bands).map(({ name }) => name).join(', '), 80);
  });
  throw refusal(dates, `they share no band. The first has ${names.before}, and the second ${names.after}.`);
}

/** A large file is decoded once, into a copy at `level` from which every later step reads. */
async function withCopy(
  source: SourceDescription,
  info: RasterInfo,
  { level, path }: { level: number; path: string },
  work: Work,
): Promise<SourceDescription> {
  if (!isLarge(info) || info.hasOverviews) return source;
  await writeRaster(source, path, { level, overviews: 'mean', compress: false }, work);
  return { kind: 'overviews', settings: { source, path, level } };
}

interface Request {
  settings: ChangeSettings;
  /** Weaker changes are left out. */
  floor: number | 'shortList';
  /** Gets the registration and the scores. */
  folder: string;
  /** Where to write the difference at every pixel of the first date. */
  out?: string;
}

/** Registers two dates, matches their light, and lists what has changed. */
export async function compareDates(
  dates: Dates<DatePictures>,
  request: Request,
  work: Work,
): Promise<Comparison> {
  const { settings, folder, out } = request;
  const narrowed = sharedBy(dates, work);
  const infos = mapDates(dates, ({ info }) => info);
  const apart = distanceIfApart(infos);
  if (apart !== null)
    throw refusal(dates, `they do not overlap. Their centres are over ${roundLength(apart, 1).label} apart.`);
  const scale = workingScale(infos, settings.size);
  const { level } = scale;
  const zoom = {
    before: 1,
    after: infos.before.gsd && infos.after.gsd ? infos.before.gsd / infos.after.gsd : 1,
  };
  const copies = mapDates(dates, (_, date) => join(folder, `${date}.tif`));
  try {
    const whole = await awaitDates(dates, ({ source, info }, date) => {
      const copy = { level: Math.max(1, levelLike(level, zoom[date])), path: copies[date] };
      const from = date === 'before' ? 0 : 0.15;
      return withCopy(narrowed[date](source), info, copy, work.stage(from, from + 0.15, 'Reading'));
    });
    const options = { finest: level, isGiven: settings.registered };
    const registered = await registerDates(whole, options, work.stage(0.3, 0.5, 'Registering'));
    if (!registered)
      throw refusal(
        dates,
        'they could not be registered. Nothing in their pictures matches, so they may not overlap.',
      );
    const { registration, frame } = registered;
    const file: RegistrationFile = { registration, grid: infos.before };
    await writeWholeFile(registrationPath(folder), JSON.stringify(file));
    const pair = { before: whole.before, after: registeredIn(folder, whole.after) };

    const { method } = settings;
    const isDefault = method === 'default';
    const fitting = { dates: pair, frame, level: isDefault ? level : 0, method };
    const model = await work.stage(0.5, 0.55, 'Matching the light').run(fit, fitting);
    if (!model) throw refusal(dates, 'they do not overlap, or by too little to compare.');
    const own = mapDates(dates, ({ views }, date) =>
      isDefault && views.length > 1 ? views.map(narrowed[date]) : [whole[date]],
    );
    const views = { before: own.before, after: own.after.map((view) => registeredIn(folder, view)) };
    const paths = { usual: scoresPath(folder), wide: wideScoresPath(folder) };
    const scored = { dates: pair, views, infos, registration, model, scale, paths };
    const listed = await findChanges(scored, request.floor, work.stage(0.55, out ? 0.9 : 1, 'Comparing'));
    if (out) {
      const difference: SourceDescription = model.mad
        ? { kind: 'alteration', settings: { dates: pair, mad: model.mad } }
        : scoresIn(folder, [SCORE_BANDS.difference], level, infos.before);
      await writeRaster(difference, out, {}, work.stage(0.9, 1));
    }
    const { bands } = await work.stage(1, 1).run(readInfo, whole.before);
    return { ...listed, channels: bands.map(({ name }) => name), level, model };
  } finally {
    await Promise.all(Object.values(copies).map(discard));
  }
}
