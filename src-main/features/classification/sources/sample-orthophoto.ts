import { type OrthophotoPlan, sampleOrthophoto } from '#main/sample/orthophoto';
import type { RasterSource } from '#main/shared/raster';

export default async function openSampleOrthophoto(plan: OrthophotoPlan): Promise<RasterSource> {
  return sampleOrthophoto(plan);
}
