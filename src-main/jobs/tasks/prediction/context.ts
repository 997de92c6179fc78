import { contextState, greyReader } from '#main/analysis/band-ranking/context-state';
import { InputError } from '#main/model/input-error';
import type { SourceDescription } from '#main/model/raster';
import { wholeWindow } from '#main/model/window';
import { withIndices } from '#main/raster/indices';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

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
);
