import { maskedSource } from '#main/raster/no-data';
import type { NoData } from '#main/shared/preparation';
import type { RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';
import { openSource } from '../open-source';
import { fileSetOf } from '../source-files';

declare module '#main/shared/raster' {
  interface SourceKinds {
    masked: { source: SourceDescription; noData: NoData };
  }
}

/** Its witnesses, and their coverage. */
export const BYTES_PER_PIXEL = 28;

export default async function openMasked({ source, noData }: SourceKinds['masked']): Promise<RasterSource> {
  return maskedSource(await openSource(source), noData, fileSetOf(source).draft);
}
