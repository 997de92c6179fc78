import { type AlignOptions, alignBands, warpsOf } from '#main/analysis/imagery/align-bands';
import { defineTask } from '#main/runtime/task';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';

export default defineTask(
  'scenes/align',
  async ({ source: description, ...options }: AlignOptions & { source: SourceDescription }, progress) => {
    const source = await openSource(description);
    const alignment = await alignBands(source, options, progress);
    return { ...alignment, warps: warpsOf(source, alignment) };
  },
);
