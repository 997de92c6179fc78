import { deriveBands, passThrough } from '#main/raster/derive-bands';
import { onGrid } from '#main/raster/resample';
import { openSource } from '#main/scenes/open-source';
import type { RasterInfo, RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';

declare module '#main/shared/raster' {
  interface SourceKinds {
    /** Some bands of a raster that was computed at a level of a grid, on that grid. */
    enlarged: { source: SourceDescription; bands: number[]; level: number; grid: Omit<RasterInfo, 'bands'> };
  }
}

export default async function openEnlarged({
  source,
  bands,
  level,
  grid,
}: SourceKinds['enlarged']): Promise<RasterSource> {
  const opened = await openSource(source);
  const coarse = deriveBands(
    opened.info,
    bands.map((band) => passThrough(opened, band, { role: 'derived' })),
  );
  return {
    info: { ...grid, bands: coarse.info.bands, chunk: undefined, hasOverviews: true },
    read(window, wanted, asked) {
      if (wanted >= level) return coarse.read(window, wanted - level, asked);
      const step = 2 ** (wanted - level);
      return onGrid(coarse, grid, { left: 0, top: 0, across: step, down: step }).read(window, 0, asked);
    },
  };
}
