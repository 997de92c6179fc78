import { project } from '#main/learning/gaussian';
import { BLOCK_SAMPLES } from '#main/raster/blocks';
import { type DerivedBand, deriveBands } from '#main/raster/derive-bands';
import { isThermal } from '#main/shared/band';
import type { GradedChannel } from '#main/shared/grading/grade';
import type { Plane, RasterSource } from '#main/shared/raster';
import { areaOf, blocksOf } from '#main/shared/window';

/** A source made from many of a cube's bands, which would not all fit in memory, so it is read a few rows at a time. */
export function readInRows(source: RasterSource, bandsBehind: number): RasterSource {
  return {
    info: source.info,
    async read(window, level, bands) {
      const planes = bands.map(() => new Float32Array(areaOf(window)));
      for (const rows of blocksOf(window, {
        width: window.width,
        height: Math.ceil(BLOCK_SAMPLES / bandsBehind / window.width),
      })) {
        for (const [index, part] of (await source.read(rows, level, bands)).entries())
          planes[index].set(part, (rows.y - window.y) * window.width);
      }
      return planes;
    },
  };
}

/** The weighted sum of some bands, each after its scale and offset. */
export function weightedBands(
  source: RasterSource,
  inputs: number[],
  weights: number[],
): Omit<DerivedBand, 'band'> {
  const bands = inputs.map((band) => source.info.bands[band]);
  const origin = Float64Array.from(bands, ({ scale, offset }) => -offset / scale);
  const matrix = Float64Array.from(bands, ({ scale }, at) => scale * weights[at]);
  return { source, inputs, combine: (planes: Plane[]): Plane => project(planes, { origin, matrix })[0] };
}

/** A source with a band for each channel: the mean of its bands, scaled to reflectance where they say how. */
export function channelSource(source: RasterSource, channels: GradedChannel[]): RasterSource {
  const joined = deriveBands(
    source.info,
    channels.map(({ label, bands: inputs }) => {
      const band = { ...source.info.bands[inputs[0]], name: label };
      if (inputs.length === 1 && (isThermal(band) || (band.scale === 1 && band.offset === 0)))
        return { band, source, inputs };
      return {
        band: { ...band, scale: 1, offset: 0 },
        ...weightedBands(
          source,
          inputs,
          inputs.map(() => 1 / inputs.length),
        ),
      };
    }),
  );
  const bandCount = channels.flatMap(({ bands }) => bands).length;
  return bandCount === channels.length ? joined : readInRows(joined, bandCount);
}
