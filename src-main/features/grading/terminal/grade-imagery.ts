import { type Command, InvalidArgumentError, Option } from 'commander';
import { assembleAssets } from '#main/analysis/grading/assets';
import type { Work } from '#main/runtime/work';
import type { Asset, AssetView } from '#main/shared/grading/asset';
import { type GradeSettings, PAPER_WEIGHTS, type WeightSet } from '#main/shared/grading/grade';
import type { FoundScene } from '#main/shared/scene';
import type { TargetShape } from '#main/shared/target';
import { commaList, type ImageryOptions, seedOption } from '#main/terminal/options';
import { forEachScene } from '#main/terminal/run-command';
import { viewsOf } from '../asset-views';
import grade from '../tasks/grade';

export type GradeOptions = ImageryOptions & GradeSettings;

function parseWeights(text: string): WeightSet {
  if (text === PAPER_WEIGHTS.name) return PAPER_WEIGHTS;
  const shares = commaList(text).map(Number);
  const total = shares.reduce((sum, share) => sum + share);
  if (shares.length !== 4 || shares.some((share) => share < 0) || !(total > 0 && total < Infinity)) {
    throw new InvalidArgumentError(
      'Expected four weights, for SAC, SDC, ASC and STF, as in 0.4,0.1,0.2,0.3.',
    );
  }
  return { name: shares.join(','), weights: shares.map((share) => share / total) };
}

export function weightsOption(): Option {
  return new Option('--weights <a,b,c,d>', 'weights of SAC, SDC, ASC and STF')
    .argParser(parseWeights)
    .default(PAPER_WEIGHTS, 'paper');
}

export function addGradeOptions(command: Command): Command {
  return command.addOption(weightsOption()).addOption(seedOption());
}

/** Grades every target of some imagery. A view's `sceneId` is its scene's place in `scenes`. */
export async function gradeImagery(
  imagery: string,
  options: GradeOptions,
  work: Work,
): Promise<{ scenes: (FoundScene & { targets: TargetShape[] })[]; views: AssetView[][]; assets: Asset[] }> {
  const settings = { weights: options.weights, seed: options.seed };
  const graded = await forEachScene(imagery, options, work, async (scene, subwork) => ({
    scene,
    ...(await subwork.run(grade, { scene, settings })),
  }));
  const views = graded.map(({ scene, info, targets, grades, warnings }, id) => {
    const reasons = grades.flatMap((result, index) =>
      result.grade === null
        ? [`Target ${index + 1} (${result.className}) is not graded. ${result.reason}`]
        : [],
    );
    work.warn(
      [
        ...warnings,
        ...reasons,
        ...(grades.length ? [] : ['No targets are marked. Name a label file with --targets.']),
      ].map((note) => `${scene.name}: ${note}`),
    );
    return viewsOf({ ...scene, id, info }, targets, grades);
  });
  return {
    scenes: graded.map(({ scene, targets }) => ({ ...scene, targets })),
    views,
    assets: assembleAssets(views.flat()),
  };
}
