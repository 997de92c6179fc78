import { sensorView } from '#main/analysis/sensor/sensor-view';
import { openSource } from '#main/scenes/open-source';
import type { RasterSource, SourceDescription } from '#main/shared/raster';
import type { Filter, Optics } from '#main/shared/sensor/sensor';

interface SensorViewSettings {
  source: SourceDescription;
  filters: Filter[];
  optics: Optics;
}

declare module '#main/shared/raster' {
  interface SourceKinds {
    'sensor-view': SensorViewSettings;
  }
}

export function describeSensorView(settings: SensorViewSettings): SourceDescription<'sensor-view'> {
  return { kind: 'sensor-view', settings };
}

export default async function openSensorView({
  source,
  filters,
  optics,
}: SensorViewSettings): Promise<RasterSource> {
  return sensorView(await openSource(source), filters, optics);
}
