import { type IndexPatch, joinPatches } from '#main/analysis/prediction/index-patches';
import { searchIndices } from '#main/analysis/prediction/index-search';
import { defineTask } from '#main/runtime/task';
import type { ValueRange } from '#main/shared/band';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'prediction/index-search',
  async (
    {
      patches,
      names,
      ranges,
      seed,
    }: { patches: IndexPatch[]; names: string[]; ranges: ValueRange[]; seed: number },
    progress,
  ) => searchIndices(joinPatches(patches), names, ranges, seed, progress),
  { lane: 'long', memory: { working: 80 * MB } },
);
