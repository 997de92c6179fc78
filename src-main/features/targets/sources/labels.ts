import { emptyMask, fillOutline } from '#main/raster/mask';
import { createBand } from '#main/shared/band';
import { mapOutline } from '#main/shared/outline';
import type { RasterInfo, RasterSource, SourceKinds } from '#main/shared/raster';
import type { Outline } from '#main/shared/target';

declare module '#main/shared/raster' {
  interface SourceKinds {
    labels: { info: RasterInfo; shapes: { outline: Outline; code: number }[] };
  }
}

/** Outlines as a raster of their codes, on 0. */
export default async function openLabels({ info, shapes }: SourceKinds['labels']): Promise<RasterSource> {
  return {
    info: { ...info, chunk: undefined, bands: [createBand('class', { sampleType: 'uint8' })] },
    async read(window, level, bands) {
      const mask = emptyMask(window);
      for (const { outline, code } of shapes)
        fillOutline(
          mask,
          mapOutline(outline, ([x, y]) => [x / 2 ** level, y / 2 ** level]),
          code,
        );
      return bands.map(() => new Float32Array(mask.cells));
    },
  };
}
