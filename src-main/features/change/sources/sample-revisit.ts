import { sampleRevisit } from '#main/sample/revisit';
import type { DateName } from '#main/shared/change/change';
import type { RasterSource, SourceKinds } from '#main/shared/raster';

declare module '#main/shared/raster' {
  interface SourceKinds {
    'sample-revisit': { date: DateName; seed: number };
  }
}

export default async function openRevisit({
  date,
  seed,
}: SourceKinds['sample-revisit']): Promise<RasterSource> {
  return sampleRevisit(date, seed);
}
