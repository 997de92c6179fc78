import { renderChips } from '#main/analysis/chips';
import { defineTask } from '#main/runtime/task';
import type { SourceDescription } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import { openSource } from '../open-source';

export default defineTask(
  'scenes/chips',
  async ({ source, bounds }: { source: SourceDescription; bounds: Window }) =>
    renderChips(await openSource(source), bounds),
);
