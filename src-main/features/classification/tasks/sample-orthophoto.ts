import { defineTask, inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import type { OrthophotoPlan, sampleOrthophoto } from '#main/sample/orthophoto';
import { openSource } from '#main/scenes/open-source';
import { writeRaster } from '#main/scenes/write-raster';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';

/** Written on one thread, so that the ground is painted once. */
export default defineTask(
  'classification/sample-orthophoto',
  async ({ path, plan }: { path: string; plan: OrthophotoPlan }) => {
    const source: SourceDescription = { kind: 'sample-orthophoto', settings: plan };
    const { regions } = (await openSource(source)) as ReturnType<typeof sampleOrthophoto>;
    await writeRaster(source, path, { sampleType: 'uint16', overviews: 'mean' }, new Work(inlineRunner));
    return regions;
  },
  { lane: 'long', memory: { working: 150 * MB } },
);
