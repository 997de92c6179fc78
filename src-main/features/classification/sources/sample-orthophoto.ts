import { type OrthophotoPlan, sampleOrthophoto } from '#main/sample/orthophoto';
import type { RasterSource } from '#main/shared/raster';

declare module '#main/shared/raster' {
  interface SourceKinds {
    'sample-orthophoto': OrthophotoPlan;
  }
}

export default async function openSampleOrthophoto(plan: OrthophotoPlan): Promise<RasterSource> {
  return sampleOrthophoto(plan);
}
