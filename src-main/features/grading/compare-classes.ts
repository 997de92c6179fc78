import { searchWeights } from '#main/analysis/grading/comparison';
import type { Work } from '#main/runtime/work';
import check from '#main/scenes/tasks/check';
import type { Pairing } from '#main/shared/grading/comparison';
import type { WeightSet } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import { DEFAULT_SEED } from '#main/shared/random';
import type { FoundScene } from '#main/shared/scene';
import type { TargetShape } from '#main/shared/target';
import pair, { type RegionInput } from './tasks/pair';

/** A region for each class: all its shapes together. */
function byClass(shapes: TargetShape[]): RegionInput[] {
  return [...new Set(shapes.map(({ className }) => className))].map((name) => ({
    name,
    outline: shapes.flatMap(({ className, outline }) => (className === name ? outline : [])),
  }));
}

/** The weights that best reproduce an order of `TARGET:BACKGROUND` pairs. */
export function delphiWeights(pairings: Pairing[], order: string[]): WeightSet & { agreement: number } {
  const bestFirst = order.map((written) => {
    const found = pairings.find(
      ({ target, background }) => `${target}:${background}`.toLowerCase() === written.toLowerCase(),
    );
    if (!found)
      throw new InputError(
        `--order: expected TARGET:BACKGROUND, such as ${pairings[0].target}:${pairings[0].background}, got ${written}.`,
      );
    return found.indicators;
  });
  const { weights, agreement } = searchWeights(bestFirst);
  return { name: weights.join(','), weights, agreement };
}

/** Pairs each labelled class of a scene that is ground with each that is not. */
export async function pairClasses(
  scene: FoundScene,
  groundClasses: string[],
  weights: WeightSet,
  work: Work,
): Promise<Pairing[]> {
  const regions = byClass((await work.run(check, scene)).labels.targets);
  const backgrounds = groundClasses.map((name) => {
    const found = regions.find((region) => region.name.toLowerCase() === name.toLowerCase());
    if (found) return found;
    const marked = regions.map((region) => region.name).join(', ') || 'none';
    throw new InputError(`${scene.name}: no class "${name}" is marked. Its classes are: ${marked}.`);
  });
  const targets = regions.filter((region) => !backgrounds.includes(region));
  return work.run(pair, {
    source: scene.source,
    backgrounds,
    targets,
    settings: { weights, seed: DEFAULT_SEED },
  });
}
