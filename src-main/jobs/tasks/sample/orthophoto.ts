import type { OrthophotoPlan } from '#main/sample/orthophoto';
import { defineTask, inlineRunner } from '../../task';
import { Work } from '../../work';
import { writeRaster } from '../../write-raster';

/** Written on one thread, so that the ground is painted once. */
export default defineTask(
  'sample/orthophoto',
  async ({ path, plan }: { path: string; plan: OrthophotoPlan }) => {
    await writeRaster(
      { kind: 'sample-orthophoto', settings: plan },
      path,
      { sampleType: 'uint16', overviews: 'mean' },
      new Work(inlineRunner),
    );
  },
);
