import { readBands } from '#main/raster/blocks';
import { gather, pixelIndices, rasterise } from '#main/raster/mask';
import { Moments } from '#main/raster/moments';
import { type Band, bandsWhere, isThermal } from '#main/shared/band';
import { typicalWavelength } from '#main/shared/band-names';
import type { SoughtSpectrum } from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import { interpolate } from '#main/shared/interpolate';
import type { RasterSource } from '#main/shared/raster';
import type { Outline } from '#main/shared/target';
import { areaOf, wholeWindow } from '#main/shared/window';

/** The mean of each band over some targets. */
export async function spectrumOfTargets(source: RasterSource, outlines: Outline[]): Promise<SoughtSpectrum> {
  const { bands } = source.info;
  const moments = bands.map(() => new Moments());
  for (const mask of outlines.map((outline) => rasterise(outline, wholeWindow(source.info)))) {
    if (areaOf(mask.window) === 0) continue;
    const indices = pixelIndices(mask, mask.window);
    for await (const { band, plane } of readBands(source, mask.window, 0, [...bands.keys()]))
      moments[band].add(gather(plane, indices));
  }
  const measured = bandsWhere(bands, (band) => moments[bands.indexOf(band)].count > 0);
  if (measured.length === 0) throw new InputError('The target to find more of covers no valid pixel.');
  return { byBand: Object.fromEntries(measured.map((band) => [bands[band].name, moments[band].mean])) };
}

/** The sought value in a band, after its scale and offset; null where the spectrum does not say. */
export function soughtIn(sought: SoughtSpectrum, band: Band): number | null {
  if ('byBand' in sought) {
    if (!Object.hasOwn(sought.byBand, band.name)) return null;
    return isThermal(band) ? sought.byBand[band.name] : sought.byBand[band.name] * band.scale + band.offset;
  }
  const nm =
    band.role !== 'measurement' || isThermal(band)
      ? null
      : (band.wavelengthNm ?? typicalWavelength(band.name));
  const value = interpolate(
    sought.wavelengthsNm,
    sought.values.map((own) => own ?? Number.NaN),
    nm ?? Number.NaN,
  );
  return Number.isFinite(value) ? value : null;
}
