import { findBlobs, type Search } from '#main/analysis/detection/candidates';
import type { SourceDescription } from '#main/model/raster';
import type { Window } from '#main/model/window';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

interface Request {
  scores: SourceDescription;
  search: Search;
  block: Window;
  floor: number;
  most: number;
}

export default defineTask('detection/blobs', async ({ scores, search, block, floor, most }: Request) =>
  findBlobs(await openSource(scores), search, block, floor, most),
);
