import { findBlobs, type PeakSearch } from '#main/analysis/detection/candidates';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import { packBlob } from '../packed-blob';

interface Request {
  scores: SourceDescription;
  search: PeakSearch;
  block: Window;
  floor: number;
  most: number;
}

export default defineTask(
  'detection/blobs',
  async ({ scores, search, block, floor, most }: Request) =>
    (await findBlobs(await openSource(scores), search, block, floor, most)).map(packBlob),
  { lane: 'long', memory: ({ scores }) => reading(scores, 20 * MB) },
);
