import { type Blob, describeBlobs, distinctBlobs } from '#main/analysis/detection/candidates';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';

export default defineTask(
  'detection/describe',
  async ({ source, blobs, top }: { source: SourceDescription; blobs: Blob[]; top: number }, progress) =>
    describeBlobs(await openSource(source), distinctBlobs(blobs).slice(0, top), progress),
  { lane: 'quick', memory: ({ source }) => reading(source, 50 * MB) },
);
