import { findSurround } from '#main/analysis/imagery/surround';
import { JPEG_FILE } from '#main/formats/cameras/read-tags';
import { holdBands } from '#main/raster/hold-bands';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { FoundScene } from '#main/shared/scene';
import { openSource } from '../open-source';
import { pathsOf } from '../source-files';
import { reading } from '../source-needs';

export default defineTask(
  'scenes/surround',
  async ({ source, clues }: Pick<FoundScene, 'source' | 'clues'>) => {
    const stored = await openSource(source);
    const { transform, bands } = stored.info;
    // A camera fills its whole frame.
    if (clues.timeSource === 'camera' && !transform) return null;
    return findSurround(
      holdBands(stored),
      JPEG_FILE.test(pathsOf(source)[0]) && bands[0].sampleType === 'uint8',
    );
  },
  { lane: 'quick', memory: ({ source }) => reading(source, 20 * MB) },
);
