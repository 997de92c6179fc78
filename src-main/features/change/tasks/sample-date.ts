import { defineTask, inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { writeRaster } from '#main/scenes/write-raster';
import { MB } from '#main/shared/bytes';
import type { SourceKinds } from '#main/shared/raster';

/** Written on one thread, so that the ground is painted once. */
export default defineTask(
  'change/sample-date',
  async ({ path, ...settings }: SourceKinds['sample-revisit'] & { path: string }) => {
    const options = { sampleType: 'uint16', overviews: 'mean' } as const;
    await writeRaster({ kind: 'sample-revisit', settings }, path, options, new Work(inlineRunner));
  },
  { lane: 'long', memory: { working: 150 * MB } },
);
