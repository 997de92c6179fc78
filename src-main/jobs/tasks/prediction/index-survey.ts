import { footprintOf } from '#main/analysis/band-ranking/held-out';
import { type Patch, readPatches } from '#main/analysis/band-ranking/index-patches';
import { hasContrast, rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import type { ValueRange } from '#main/model/band';
import { seededRandom } from '#main/model/random';
import { DEFAULT_VISIBILITY } from '#main/model/visibility';
import { type MarkedInput, openMarked } from '../../marked-input';
import { defineTask } from '../../task';

/** A sample of the pixels around a scene's targets, in each band that has contrast. */
export default defineTask(
  'prediction/index-survey',
  async ({ scene, seed }: { scene: MarkedInput; seed: number }, progress) => {
    const { source, targets, warnings } = await openMarked(scene);
    const found = await rankedBandRanges(source, DEFAULT_VISIBILITY, progress);
    const bands = Object.keys(found).filter((band) => hasContrast(found[band]));
    const ranges = bands.map((band) => found[band] as ValueRange);
    const positions = bands.map((band) => source.info.bands.findIndex(({ name }) => name === band));
    const sampling = { spans: ranges.map(([low, high]) => high - low), random: seededRandom(seed) };
    const patches: Patch[] = [];
    for await (const patch of readPatches(source, bands.length ? targets : [], positions, sampling)) {
      progress(1);
      patches.push(patch);
    }
    return { bands, ranges, patches, warnings, footprint: footprintOf(source.info) };
  },
);
