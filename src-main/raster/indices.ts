import { pixelKernels } from '#main/kernels/pixels';
import { createBand } from '#main/model/band';
import { findBands } from '#main/model/band-names';
import type { Plane, RasterSource } from '#main/model/raster';
import { type DerivedBand, deriveBands, passThrough } from './derive-bands';

/** Each is (a − b) / (a + b) of two bands. */
const INDICES: Record<string, [string, string]> = {
  ndvi: ['nir', 'red'],
  ndre: ['nir', 'eir'],
  gndvi: ['nir', 'green'],
  bndvi: ['nir', 'blue'],
};

function normalisedDifference([a, b]: Plane[]): Plane {
  const index = new Float32Array(a.length);
  pixelKernels.normalisedDifference(a, b, index);
  return index;
}

/** The source's bands, then each vegetation index that they allow. */
export function withIndices(source: RasterSource): RasterSource {
  const { bands } = source.info;
  const indices = Object.entries(INDICES).flatMap(([name, operands]): DerivedBand[] => {
    const inputs = findBands(bands, operands);
    if (!inputs || bands.some((band) => band.name === name)) return [];
    return [{ band: createBand(name, { role: 'derived' }), source, inputs, combine: normalisedDifference }];
  });
  return deriveBands(source.info, [...bands.map((_, index) => passThrough(source, index)), ...indices]);
}
