import { project } from '#main/learning/gaussian';
import { isThermal } from '#main/model/band';
import type { GradedChannel } from '#main/model/grade';
import type { Plane, RasterSource } from '#main/model/raster';
import { areaOf, blocksOf } from '#main/model/window';
import { BLOCK_SAMPLES } from '#main/raster/blocks';
import { deriveBands } from '#main/raster/derive-bands';

/** A source with a band for each channel: the mean of its bands, scaled to reflectance where they say how. */
export function channelSource(source: RasterSource, channels: GradedChannel[]): RasterSource {
  const joined = deriveBands(
    source.info,
    channels.map(({ label, bands: inputs }) => {
      const bands = inputs.map((band) => source.info.bands[band]);
      const band = { ...bands[0], name: label };
      if (bands.length === 1 && (isThermal(band) || (band.scale === 1 && band.offset === 0)))
        return { band, source, inputs };
      const origin = Float64Array.from(bands, ({ scale, offset }) => -offset / scale);
      const matrix = Float64Array.from(bands, ({ scale }) => scale / bands.length);
      return {
        band: { ...band, scale: 1, offset: 0 },
        source,
        inputs,
        combine: (planes: Plane[]): Plane => project(planes, { origin, matrix })[0],
      };
    }),
  );
  const bandCount = channels.flatMap(({ bands }) => bands).length;
  return {
    info: joined.info,
    async read(window, level, bands) {
      if (bandCount === channels.length) return joined.read(window, level, bands);
      // A cube's window would not fit in memory with all its bands, so it is joined a few rows at a time.
      const planes = bands.map(() => new Float32Array(areaOf(window)));
      for (const rows of blocksOf(window, {
        width: window.width,
        height: Math.ceil(BLOCK_SAMPLES / bandCount / window.width),
      })) {
        for (const [index, part] of (await joined.read(rows, level, bands)).entries())
          planes[index].set(part, (rows.y - window.y) * window.width);
      }
      return planes;
    },
  };
}
