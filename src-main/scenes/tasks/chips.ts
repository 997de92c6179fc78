import { renderChips } from '#main/analysis/chips';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import type { Window } from '#main/shared/window';
import { openSource } from '../open-source';
import { reading } from '../source-needs';

export default defineTask(
  'scenes/chips',
  async ({
    source,
    bounds,
    mayBeInfrared,
  }: {
    source: SourceDescription;
    bounds: Window;
    mayBeInfrared?: boolean;
  }) => renderChips(await openSource(source), bounds, mayBeInfrared),
  { lane: 'quick', memory: ({ source }) => reading(source, 40 * MB) },
);
