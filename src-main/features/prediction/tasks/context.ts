import { contextState, greyReader } from '#main/analysis/prediction/context-state';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { laneOfPass, reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import { InputError } from '#main/shared/input-error';
import type { SourceDescription } from '#main/shared/raster';
import { wholeWindow } from '#main/shared/window';

export default defineTask(
  'prediction/context',
  async (request: { source: SourceDescription; contextBand: string }, progress) => {
    const source = withIndices(await openSource(request.source));
    const context = await contextState(
      await greyReader(source, request.contextBand),
      wholeWindow(source.info),
      progress,
    );
    if (!context) throw new InputError('too few pixels are valid for a context state.');
    return context;
  },
  { lane: ({ source }) => laneOfPass(source), memory: ({ source }) => reading(source, 60 * MB) },
);
