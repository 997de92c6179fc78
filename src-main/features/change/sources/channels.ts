import { project } from '#main/learning/gaussian';
import { type DerivedBand, deriveBands, passThrough } from '#main/raster/derive-bands';
import { openSource } from '#main/scenes/open-source';
import { channelsOf } from '#main/shared/channels';
import type { RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';

declare module '#main/shared/raster' {
  interface SourceKinds {
    /** Each channel is the mean of some bands. */
    channels: { source: SourceDescription; channels: number[][] };
  }
}

export default async function openChannels(settings: SourceKinds['channels']): Promise<RasterSource> {
  const source = await openSource(settings.source);
  const derived = settings.channels.map((inputs): DerivedBand => {
    if (inputs.length === 1) return passThrough(source, inputs[0]);
    const mean = {
      origin: new Float64Array(inputs.length),
      matrix: new Float64Array(inputs.length).fill(1 / inputs.length),
    };
    const [{ label }] = channelsOf(source.info.bands, 1, inputs);
    const middle = passThrough(source, inputs[inputs.length >> 1], { name: label });
    return { ...middle, inputs, combine: (planes) => project(planes, mean)[0] };
  });
  return deriveBands(source.info, derived);
}
