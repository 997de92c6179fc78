import { sensorView } from '#main/analysis/sensor-design/sensor-view';
import type { RasterSource, SourceDescription } from '#main/model/raster';
import type { Filter, Optics } from '#main/model/sensor';
import { openSource } from '../open-source';

interface SensorViewSettings {
  source: SourceDescription;
  filters: Filter[];
  optics: Optics;
}

export function describeSensorView(settings: SensorViewSettings): SourceDescription<SensorViewSettings> {
  return { kind: 'sensor-view', settings };
}

export default async function openSensorView({
  source,
  filters,
  optics,
}: SensorViewSettings): Promise<RasterSource> {
  return sensorView(await openSource(source), filters, optics);
}
