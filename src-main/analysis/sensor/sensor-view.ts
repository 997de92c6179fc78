import { deriveBands } from '#main/raster/derive-bands';
import { bandsWhere, createBand, isMeasured } from '#main/shared/band';
import { InputError } from '#main/shared/input-error';
import type { RasterSource } from '#main/shared/raster';
import type { Filter, Optics } from '#main/shared/sensor/sensor';
import { readInRows, weightedBands } from '../channel-source';
import { channelWeights, unusableBecause } from './sensor-model';

/** A hyperspectral scene as a sensor with these filters would see it, with its channels in wavelength order. */
export function sensorView(scene: RasterSource, filters: Filter[], optics: Optics): RasterSource {
  const all = scene.info.bands;
  const nm = (band: number): number => all[band].wavelengthNm ?? Number.NaN;
  const bands = bandsWhere(all, (band) => isMeasured(band) && band.wavelengthNm !== null).sort(
    (a, b) => nm(a) - nm(b),
  );
  const gridNm = bands.map(nm);
  if (filters.some(({ shape }) => shape === 'bands'))
    throw new InputError('This design chose among a scene’s own bands, so there is nothing to simulate.');
  if (bands.length === 0) throw new InputError('A preview needs a scene whose bands have wavelengths.');
  const unseen = filters.filter((filter) =>
    unusableBecause(
      filter,
      optics,
      gridNm,
      gridNm.map(() => 1),
    ),
  );
  if (unseen.length) {
    throw new InputError(
      `The scene covers ${Math.round(gridNm[0])} to ${Math.round(gridNm[gridNm.length - 1])} nm, and has no bands under ${unseen.map(({ name }) => name).join(', ')}. Design for its range.`,
    );
  }

  const unit = optics.whiteBalance ? all[bands[0]].unit : 'count';
  const channels = filters
    .toSorted((a, b) => a.centreNm - b.centreNm)
    .map((filter) => ({
      band: createBand(`c${Math.round(filter.centreNm)}`, {
        wavelengthNm: filter.centreNm,
        widthNm: filter.widthNm,
        unit,
      }),
      ...weightedBands(scene, bands, channelWeights(filter, optics, gridNm)),
    }));
  return readInRows(deriveBands(scene.info, channels), bands.length);
}
