import { type ChangeModel, madOf, readBoth } from '#main/analysis/change/model';
import { squaredNorms } from '#main/learning/gaussian';
import { createBand } from '#main/shared/band';
import type { Dates } from '#main/shared/change/change';
import type { RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';
import { openDates } from '../open-dates';

declare module '#main/shared/raster' {
  interface SourceKinds {
    /** The sum of the squared MAD variates, each over its variance, at every pixel. */
    alteration: { dates: Dates<SourceDescription>; mad: NonNullable<ChangeModel['mad']> };
  }
}

export { CACHED_BYTES } from '#main/features/flights/sources/mosaic';
export const BYTES_PER_PIXEL = 60;

export default async function openAlteration({
  dates,
  mad,
}: SourceKinds['alteration']): Promise<RasterSource> {
  const opened = await openDates(dates);
  return {
    info: { ...opened.before.info, bands: [createBand('difference', { role: 'derived' })] },
    read: async (window, level) => [squaredNorms(await readBoth(opened, window, level), madOf(mad))],
  };
}
