import type { OrthophotoPlan, sampleOrthophoto } from '#main/sample/orthophoto';
import { openSource } from '../../open-source';
import { defineTask, inlineRunner } from '../../task';
import { Work } from '../../work';
import { writeRaster } from '../../write-raster';

/** Written on one thread, so that the ground is painted once. */
export default defineTask(
  'sample/orthophoto',
  async ({ path, plan }: { path: string; plan: OrthophotoPlan }) => {
    const source = { kind: 'sample-orthophoto', settings: plan };
    const { regions } = (await openSource(source)) as ReturnType<typeof sampleOrthophoto>;
    await writeRaster(source, path, { sampleType: 'uint16', overviews: 'mean' }, new Work(inlineRunner));
    return regions;
  },
);
