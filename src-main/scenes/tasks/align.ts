import { type AlignOptions, alignBands, referenceOf, warpsOf } from '#main/analysis/imagery/align-bands';
import { lensStarts } from '#main/analysis/imagery/lens-starts';
import { readBandFiles } from '#main/formats/cameras/band-file';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';
import { pathsOf } from '../source-files';
import { laneOfPass, reading } from '../source-needs';

export default defineTask(
  'scenes/align',
  async ({ source: description, ...options }: AlignOptions & { source: SourceDescription }, progress) => {
    const source = await openSource(description);
    const { info } = source;
    const referenceAt = referenceOf(info.bands, options);
    const files = await readBandFiles(info.transform ? [] : pathsOf(description), info.bands);
    const starts = lensStarts(files, referenceAt, info);
    const alignment = await alignBands(source, { ...options, starts }, progress);
    const levels = starts.map(({ level }) => level);
    return { ...alignment, referenceAt, warps: warpsOf(source, alignment), levels };
  },
  { lane: ({ source }) => laneOfPass(source), memory: ({ source }) => reading(source, 160 * MB) },
);
