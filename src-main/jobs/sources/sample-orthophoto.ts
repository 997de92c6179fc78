import type { RasterSource } from '#main/model/raster';
import { type OrthophotoPlan, sampleOrthophoto } from '#main/sample/orthophoto';

export default async function openSampleOrthophoto(plan: OrthophotoPlan): Promise<RasterSource> {
  return sampleOrthophoto(plan);
}
