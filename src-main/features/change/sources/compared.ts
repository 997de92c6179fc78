import { openSource } from '#main/scenes/open-source';
import type { RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';

declare module '#main/shared/raster' {
  interface SourceKinds {
    /** The first date without the ground that was not compared. `scores` has one band, on the same grid. */
    compared: { source: SourceDescription; scores: SourceDescription };
  }
}

export default async function openCompared(settings: SourceKinds['compared']): Promise<RasterSource> {
  const [source, scores] = await Promise.all([settings.source, settings.scores].map(openSource));
  return {
    info: source.info,
    async read(window, level, bands) {
      const [scored] = await scores.read(window, level, [0]);
      const planes = await source.read(window, level, bands);
      return planes.map((plane) => plane.map((value, at) => (Number.isNaN(scored[at]) ? Number.NaN : value)));
    },
  };
}
