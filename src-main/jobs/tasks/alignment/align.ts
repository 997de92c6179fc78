import { type AlignOptions, alignBands, warpsOf } from '#main/analysis/alignment/align-bands';
import type { SourceDescription } from '#main/model/raster';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask(
  'alignment/align',
  async ({ source: description, ...options }: AlignOptions & { source: SourceDescription }, progress) => {
    const source = await openSource(description);
    const alignment = await alignBands(source, options, progress);
    return { ...alignment, warps: warpsOf(source, alignment) };
  },
);
