import { FOLDS, groupingsOf, heldOutWarnings } from '#main/analysis/prediction/held-out';
import { classMean, type IndexPatch } from '#main/analysis/prediction/index-patches';
import { plainWeights } from '#main/analysis/prediction/index-search';
import { type GroupMembers, NO_LABELS, withCommonBands } from '#main/analysis/prediction/training-set';
import { thinned } from '#main/analysis/prediction/windows';
import { allRows } from '#main/learning/features';
import { folds } from '#main/learning/splits';
import type { Work } from '#main/runtime/work';
import type { ValueRange } from '#main/shared/band';
import { InputError } from '#main/shared/input-error';
import { ANY_GROUP, type OptimisedIndex } from '#main/shared/prediction/prediction';
import { seededRandom } from '#main/shared/random';
import score from './tasks/index-score';
import search from './tasks/index-search';
import survey from './tasks/index-survey';
import type { LabelledScene } from './train-predictor';

/** The search sees this many captures at most. All are scored. */
const MAX_PATCHES = 120;
const KINDS = ['linear', 'ratio', 'difference'] as const;

interface IndexRun {
  scenes: LabelledScene[];
  group: string;
  groupsOf(classNames: string[]): GroupMembers;
  seed: number;
}

/** Fits the indices on all scenes, and again without each fold of sites to judge them on unseen ground. */
export async function optimiseIndex(
  { scenes, group, groupsOf, seed }: IndexRun,
  work: Work,
): Promise<OptimisedIndex> {
  if (scenes.length === 0) throw new InputError(NO_LABELS);
  const surveyed = await work.stage(0, 0.2, 'Sampling pixels').mapSound(scenes, async (scene, subwork) => ({
    ...scene,
    ...(await subwork.run(survey, { scene: scene.input, seed })),
  }));
  const members = groupsOf([
    ...new Set(surveyed.flatMap(({ patches }) => patches.flatMap(({ classNames }) => classNames))),
  ]);
  const isSought = (className: string): boolean =>
    group === ANY_GROUP || (Object.hasOwn(members, group) && members[group].includes(className));
  const marked = surveyed.filter(({ patches }) =>
    patches.some(({ classNames }) => classNames.some(isSought)),
  );
  if (marked.length === 0)
    throw new InputError(group === ANY_GROUP ? NO_LABELS : `No target of group "${group}" is marked.`);
  const warnings = marked.flatMap((scene) => scene.warnings.map((warning) => `${scene.name}: ${warning}`));
  const { bands, usable } = withCommonBands(marked, warnings);
  const [grouping] = groupingsOf(
    usable,
    usable.map((_, scene) => ({ scene, window: { x: 0, y: 0, width: 1, height: 1 } })),
  );
  work.warn([...warnings, ...heldOutWarnings(grouping)]);

  const names = bands.map((band) => (/^[a-z]\w*$/i.test(band) ? band : JSON.stringify(band)));
  const splits = grouping
    ? folds(usable.length, FOLDS, seededRandom(seed, 0), { groups: grouping.keys })
    : [];
  const [final, ...byFold] = await work
    .stage(0.2, 0.85, 'Searching')
    .map([allRows(usable.length), ...splits.map(({ train }) => train)], (rows, subwork) => {
      const training = Array.from(rows, (row) => usable[row]);
      const ranges = bands.map((band): ValueRange => {
        const ends = training.flatMap((scene) => scene.ranges[scene.bands.indexOf(band)]);
        return [Math.min(...ends), Math.max(...ends)];
      });
      const patches = training
        .flatMap((scene) =>
          scene.patches.map(
            ({ planes, runs, shares, classNames }): IndexPatch => ({
              planes: bands.map((band) => planes[scene.bands.indexOf(band)]),
              runs: runs.filter((_, at) => isSought(classNames[Math.floor(at / 5)])),
              shares: shares.filter((_, target) => isSought(classNames[target])),
              classNames: classNames.filter(isSought),
            }),
          ),
        )
        .filter(({ shares }) => shares.length);
      return subwork.run(search, { patches: thinned(patches, MAX_PATCHES), names, ranges, seed });
    });

  const scored = await work.stage(0.85, 1, 'Scoring every pixel').map(usable, ({ input }, subwork, row) => {
    const unseen = byFold[splits.findIndex(({ test }) => test.includes(row))] ?? final;
    const single = bands.map((_, band) => plainWeights(bands.length, { [band]: 1 }));
    return subwork.run(score, {
      scene: input,
      bands,
      indices: [...KINDS.flatMap((kind) => [final[kind].weights, unseen[kind].weights]), ...single],
    });
  });
  const targets = scored.flat().filter(({ className }) => isSought(className));
  const mean = classMean(targets.map(({ className }) => className));
  const means = targets[0].tvi.map((_, index) => mean(targets.map(({ tvi }) => tvi[index])));
  const [linear, ratio, difference] = KINDS.map((kind, at) => ({
    expression: final[kind].expression,
    train: means[2 * at],
    test: grouping ? means[2 * at + 1] : null,
  }));
  const byBand = means.slice(2 * KINDS.length);
  const tvi = Math.max(...byBand);
  return {
    group,
    split: grouping?.unit ?? null,
    linear,
    ratio,
    difference,
    bestBand: { name: bands[byBand.indexOf(tvi)], tvi },
  };
}
