import { patchScorer, readPatches } from '#main/analysis/prediction/index-patches';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';

/** Each target's TVI in each index, from every pixel. */
export default defineTask(
  'prediction/index-score',
  async (
    { scene, bands, indices }: { scene: MarkedInput; bands: string[]; indices: number[][] },
    progress,
  ) => {
    const { source, targets } = await openMarked(scene);
    const positions = bands.map((band) => source.info.bands.findIndex(({ name }) => name === band));
    const scored: { className: string; tvi: number[] }[] = [];
    for await (const patch of readPatches(source, targets, positions)) {
      progress(scored.length / targets.length);
      const tviOf = patchScorer(patch);
      const byIndex = indices.map((weights) => [...tviOf(weights)]);
      scored.push(
        ...patch.classNames.map((className, target) => ({
          className,
          tvi: byIndex.map((tvi) => tvi[target]),
        })),
      );
    }
    return scored;
  },
  { lane: 'long', memory: ({ scene }) => reading(scene.source, 80 * MB) },
);
