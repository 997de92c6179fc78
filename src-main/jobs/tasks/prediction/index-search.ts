import { joinPatches, type Patch } from '#main/analysis/band-ranking/index-patches';
import { searchIndices } from '#main/analysis/band-ranking/index-search';
import type { ValueRange } from '#main/model/band';
import { defineTask } from '../../task';

export default defineTask(
  'prediction/index-search',
  async (
    {
      patches,
      names,
      ranges,
      seed,
    }: { patches: Patch[]; names: string[]; ranges: ValueRange[]; seed: number },
    progress,
  ) => searchIndices(joinPatches(patches), names, ranges, seed, progress),
);
