import { type Blob, describeBlobs, distinctBlobs } from '#main/analysis/detection/candidates';
import type { SourceDescription } from '#main/model/raster';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask(
  'detection/describe',
  async ({ source, blobs, top }: { source: SourceDescription; blobs: Blob[]; top: number }, progress) =>
    describeBlobs(await openSource(source), distinctBlobs(blobs).slice(0, top), progress),
);
