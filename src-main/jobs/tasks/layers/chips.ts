import { renderChips } from '#main/analysis/chips';
import type { SourceDescription } from '#main/model/raster';
import type { Window } from '#main/model/window';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

export default defineTask(
  'layers/chips',
  async ({ source, bounds }: { source: SourceDescription; bounds: Window }) =>
    renderChips(await openSource(source), bounds),
);
