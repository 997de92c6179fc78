import { exposureKernels } from '#main/kernels/exposure';
import { createBand } from '#main/model/band';
import { findBand } from '#main/model/band-names';
import { InputError } from '#main/model/input-error';
import type { Plane, RasterSource, SourceDescription } from '#main/model/raster';
import { deriveBands } from '#main/raster/derive-bands';
import { openSource } from '../open-source';

interface RatioIndexSettings {
  source: SourceDescription;
  bands: string[];
  /** a, a0, b, b0 of (a·x + a0) / (b·x + b0). */
  weights: number[];
}

export function describeRatioIndex(settings: RatioIndexSettings): SourceDescription<RatioIndexSettings> {
  return { kind: 'ratio-index', settings };
}

export default async function openRatioIndex({
  source: description,
  bands,
  weights,
}: RatioIndexSettings): Promise<RasterSource> {
  const source = await openSource(description);
  const inputs = bands.map((band) => findBand(source.info.bands, band));
  const missing = bands.filter((_, band) => inputs[band] < 0);
  if (missing.length) throw new InputError(`The index needs ${missing.join(', ')}, which this scene lacks.`);
  const combine = (planes: Plane[]): Plane => {
    const index = new Float32Array(planes[0].length);
    exposureKernels.linearRatio(planes, new Float32Array(weights), index);
    return index;
  };
  return deriveBands(source.info, [
    { band: createBand('index', { role: 'derived' }), source, inputs, combine },
  ]);
}
