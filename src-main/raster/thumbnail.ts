import { encodePicture } from '#main/formats/picture/write-picture';
import { trueColourBands } from '#main/shared/band-names';
import { automaticStretches } from '#main/shared/histogram';
import { paint } from '#main/shared/paint';
import type { RasterSource } from '#main/shared/raster';
import { histogramOf, readOverview } from './histogram';

/** The whole scene as a JPEG no larger than `side`: true colour where it has it, else its first band. */
export async function renderThumbnail(source: RasterSource, side: number): Promise<Uint8Array> {
  const bands = trueColourBands(source.info.bands) ?? [0, 0, 0];
  const { planes, ...size } = await readOverview(source, bands, side);
  const stretches = automaticStretches(
    bands.map((band) => source.info.bands[band]),
    planes.map(histogramOf),
  );
  return encodePicture({ ...size, pixels: paint(planes, { kind: 'composite', bands, stretches }) }, 'jpeg');
}
