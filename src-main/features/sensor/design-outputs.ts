import type { Work } from '#main/runtime/work';
import { writeRaster } from '#main/scenes/write-raster';
import type { SourceDescription } from '#main/shared/raster';
import type { Aperture } from '#main/shared/sensor/aperture-layout';
import type { SensorDesign } from '#main/shared/sensor/sensor';
import { describeSensorView } from './sources/sensor-view';
import sheet from './tasks/sheet';

/** Writes a cube as a design's sensor would see it. */
export async function writeSensorView(
  source: SourceDescription,
  { channels, settings }: SensorDesign,
  path: string,
  work: Work,
): Promise<void> {
  const filters = channels.map(({ passband: _, ...filter }) => filter);
  await writeRaster(
    describeSensorView({ source, filters, optics: settings.optics }),
    path,
    { overviews: 'mean' },
    work,
  );
}

/** The design sheet, as a PDF. */
export function drawDesignSheet(design: SensorDesign, aperture: Aperture, work: Work): Promise<Uint8Array> {
  return work.run(sheet, { design, aperture });
}
