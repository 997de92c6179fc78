import { type AlignOptions, alignBands, warpsOf } from '#main/analysis/imagery/align-bands';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';
import { laneOfPass, reading } from '../source-needs';

export default defineTask(
  'scenes/align',
  async ({ source: description, ...options }: AlignOptions & { source: SourceDescription }, progress) => {
    const source = await openSource(description);
    const alignment = await alignBands(source, options, progress);
    const referenceAt = source.info.bands.findIndex(({ name }) => name === alignment.reference);
    return { ...alignment, referenceAt, warps: warpsOf(source, alignment) };
  },
  { lane: ({ source }) => laneOfPass(source), memory: ({ source }) => reading(source, 160 * MB) },
);
