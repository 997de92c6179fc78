import { openTiff } from '#main/formats/tiff/open-tiff';
import type { RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';
import { openSource } from '../open-source';

declare module '#main/shared/raster' {
  interface SourceKinds {
    tiles: { source: SourceDescription; path: string };
  }
}

/** A source whose full picture comes from a tiled copy. */
export default async function openTiles({ source, path }: SourceKinds['tiles']): Promise<RasterSource> {
  const [stored, copy] = await Promise.all([openSource(source), openTiff(path)]);
  return {
    info: stored.info,
    read: (window, level, bands) => (level === 0 ? copy : stored).read(window, level, bands),
  };
}
