import type { ChangeModel } from '#main/analysis/change/model';
import { scoresSource, type WorkingScale } from '#main/analysis/change/scores-source';
import { openSource } from '#main/scenes/open-source';
import { awaitDates, type Dates } from '#main/shared/change/change';
import type { RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';

declare module '#main/shared/raster' {
  interface SourceKinds {
    'change-scores': { views: Dates<SourceDescription[]>; model: ChangeModel; scale: WorkingScale };
  }
}

export { CACHED_BYTES } from '#main/features/flights/sources/mosaic';
export const BYTES_PER_PIXEL = 100;

export default async function openScores({
  views,
  model,
  scale,
}: SourceKinds['change-scores']): Promise<RasterSource> {
  return scoresSource(
    await awaitDates(views, (sources) => Promise.all(sources.map(openSource))),
    model,
    scale,
  );
}
