import { groundOf } from '#main/analysis/prediction/held-out';
import { type IndexPatch, readPatches } from '#main/analysis/prediction/index-patches';
import { hasContrast, rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import type { ValueRange } from '#main/shared/band';
import { MB } from '#main/shared/bytes';
import { seededRandom } from '#main/shared/random';
import { DEFAULT_VISIBILITY } from '#main/shared/visibility/visibility';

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
    const patches: IndexPatch[] = [];
    for await (const patch of readPatches(source, bands.length ? targets : [], positions, sampling)) {
      progress(1);
      patches.push(patch);
    }
    return { bands, ranges, patches, warnings, ground: groundOf(source.info) };
  },
  { lane: 'long', memory: ({ scene }) => reading(scene.source, 80 * MB) },
);
