import { refineWarps, type UsualWarp } from '#main/analysis/imagery/refine-warps';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';
import { reading } from '../source-needs';

interface Request {
  source: SourceDescription;
  reference: number;
  usual: (UsualWarp | null)[];
}

export default defineTask(
  'scenes/refine',
  async ({ source, reference, usual }: Request) => refineWarps(await openSource(source), reference, usual),
  { lane: 'quick', memory: ({ source }) => reading(source, 40 * MB) },
);
