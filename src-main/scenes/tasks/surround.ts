import { findSurround } from '#main/analysis/imagery/surround';
import { holdBands } from '#main/raster/hold-bands';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { FoundScene } from '#main/shared/scene';
import { openSource } from '../open-source';
import { reading } from '../source-needs';

export default defineTask(
  'scenes/surround',
  async ({ source, clues }: Pick<FoundScene, 'source' | 'clues'>) => {
    const stored = await openSource(source);
    // A camera fills its whole frame.
    if (clues.timeSource === 'camera' && !stored.info.transform) return null;
    return findSurround(holdBands(stored));
  },
  { lane: 'quick', memory: ({ source }) => reading(source, 20 * MB) },
);
