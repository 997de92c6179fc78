import { type Gaussian, identityMatrix, type LinearMap, project, variances } from '#main/learning/gaussian';
import { principalComponents } from '#main/learning/principal-components';
import { bandsNamed } from '#main/raster/bands-named';
import { deriveBands, passThrough } from '#main/raster/derive-bands';
import { bandsWhere, createBand, isMeasured, physicalValue } from '#main/shared/band';
import { InputError } from '#main/shared/input-error';
import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';
import { readInRows } from '../channel-source';

/** What a model reads of a scene. Bands are bound by name, so a model serves the next flight too. */
export interface FeatureSpace {
  bands: string[];
  /** From those bands to their principal components, where the model uses these. */
  components: LinearMap | null;
}

/** With more bands than this, a scene is read a few rows at a time. */
export const MANY_BANDS = 24;

export function featureBands({ bands }: RasterInfo, names: string[] | null): string[] {
  const chosen = names
    ? bandsNamed(bands, names)
    : bandsWhere(bands, (band) => isMeasured(band) || (!bands.some(isMeasured) && band.role === 'colour'));
  if (chosen.length === 0) throw new InputError('The scene has no band to classify.');
  return chosen.map((band) => bands[band].name);
}

/** The named bands in their physical units, with temperatures in °C. */
export function physicalBands(scene: RasterSource, names: string[]): RasterSource {
  const derived = bandsNamed(scene.info.bands, names).map((index) => {
    const band = scene.info.bands[index];
    const zero = physicalValue(band, 0);
    const gain = physicalValue(band, 1e6) / 1e6 - physicalValue(band, 0) / 1e6;
    if (zero === 0 && gain === 1) return passThrough(scene, index);
    const conversion = { origin: Float64Array.of(-zero / gain), matrix: Float64Array.of(gain) };
    return {
      ...passThrough(scene, index, { scale: 1, offset: 0 }),
      combine: (planes: Plane[]): Plane => project(planes, conversion)[0],
    };
  });
  return deriveBands(scene.info, derived);
}

/** A source of linear combinations of all of another's bands. */
function projectedSource(source: RasterSource, { origin, matrix }: LinearMap, prefix: string): RasterSource {
  const count = origin.length;
  const projected: RasterSource = {
    info: {
      ...source.info,
      bands: Array.from({ length: matrix.length / count }, (_, at) =>
        createBand(`${prefix}${at + 1}`, { role: 'derived' }),
      ),
    },
    async read(window, level, bands) {
      const rows = Float64Array.from(
        bands.flatMap((band) => [...matrix.subarray(band * count, (band + 1) * count)]),
      );
      return project(await source.read(window, level, [...origin.keys()]), { origin, matrix: rows });
    },
  };
  return count > MANY_BANDS ? readInRows(projected, count) : projected;
}

export function featureSource(scene: RasterSource, { bands, components }: FeatureSpace): RasterSource {
  const source = physicalBands(scene, bands);
  return components ? projectedSource(source, components, 'pc') : source;
}

/** Whether some bands are in different units, such as reflectance beside a temperature or an index. */
export function hasMixedUnits({ bands }: RasterInfo): boolean {
  return new Set(bands.map(({ role, unit, name }) => `${role} ${unit} ${name === 'lwir'}`)).size > 1;
}

/** Each variable over its standard deviation, about `origin`. A constant one gives 0. */
export function standardisation(statistics: Gaussian, origin: Float64Array = statistics.mean): LinearMap {
  const gains = variances(statistics).map((variance) => (variance > 0 ? 1 / Math.sqrt(variance) : 0));
  return { origin, matrix: identityMatrix(gains.length).map((one, at) => one * gains[at % gains.length]) };
}

/** Principal components of the covariance, or of the correlation where units are mixed. */
export function fitComponents(
  statistics: Gaussian,
  count: number,
  standardise: boolean,
): LinearMap & { variances: number[] } {
  const size = statistics.mean.length;
  if (count > size)
    throw new InputError(`${count} principal components were asked for, but there are only ${size} bands.`);
  if (!standardise) return principalComponents(statistics, count);
  const gains = standardisation(statistics).matrix.filter((_, at) => at % (size + 1) === 0);
  const components = principalComponents(
    {
      ...statistics,
      covariance: statistics.covariance.map(
        (value, at) => value * gains[at % size] * gains[Math.floor(at / size)],
      ),
    },
    count,
  );
  return { ...components, matrix: components.matrix.map((weight, at) => weight * gains[at % size]) };
}
