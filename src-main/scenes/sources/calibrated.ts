import { type CalibrateOptions, calibratedSource } from '#main/raster/calibrate';
import type { RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';
import { openSource } from '../open-source';

declare module '#main/shared/raster' {
  interface SourceKinds {
    calibrated: CalibrateOptions & { source: SourceDescription };
  }
}

export default async function openCalibrated({
  source,
  ...options
}: SourceKinds['calibrated']): Promise<RasterSource> {
  return calibratedSource(await openSource(source), options);
}
