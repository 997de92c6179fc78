import { openTiff } from '#main/formats/tiff/open-tiff';
import type { RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';
import { openSource } from '../open-source';

declare module '#main/shared/raster' {
  interface SourceKinds {
    overviews: { source: SourceDescription; path: string; level?: number };
  }
}

/** A source whose coarser levels come from a file that holds one level, by default 1, and that level's overviews. */
export default async function openOverviews(settings: SourceKinds['overviews']): Promise<RasterSource> {
  const [full, reduced] = await Promise.all([openSource(settings.source), openTiff(settings.path)]);
  const { level: first = 1 } = settings;
  return {
    info: { ...full.info, hasOverviews: true },
    read: (window, level, bands) =>
      level < first ? full.read(window, level, bands) : reduced.read(window, level - first, bands),
  };
}
