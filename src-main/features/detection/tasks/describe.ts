import { describeBlobs, distinctBlobs } from '#main/analysis/detection/candidates';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import type { PackedBlob } from '../packed-blob';
import { unpackBlob } from '../packed-blob';

export default defineTask(
  'detection/describe',
  async ({ source, blobs, top }: { source: SourceDescription; blobs: PackedBlob[]; top: number }, progress) =>
    describeBlobs(await openSource(source), distinctBlobs(blobs.map(unpackBlob)).slice(0, top), progress),
  { lane: 'quick', memory: ({ source }) => reading(source, 50 * MB) },
);
