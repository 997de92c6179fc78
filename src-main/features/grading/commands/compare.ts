import type { Command } from 'commander';
import { comparePairings, searchWeights } from '#main/analysis/grading/comparison';
import check from '#main/scenes/tasks/check';
import type { Pairing, Ranking } from '#main/shared/grading/comparison';
import type { WeightSet } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import type { TargetShape } from '#main/shared/target';
import { addImageryCommand, commaList, type ImageryOptions } from '#main/terminal/options';
import { findImagery, inline, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import pair, { type RegionInput } from '../tasks/pair';
import { weightsOption } from '../terminal/grade-imagery';

interface CompareOptions extends ImageryOptions {
  backgrounds: string[];
  weights: WeightSet;
  order?: string[];
}

/** A region for each class: all its shapes together. */
function byClass(shapes: TargetShape[]): RegionInput[] {
  return [...new Set(shapes.map(({ className }) => className))].map((name) => ({
    name,
    outline: shapes.flatMap(({ className, outline }) => (className === name ? outline : [])),
  }));
}

function delphiWeights(pairings: Pairing[], order: string[]): WeightSet & { agreement: number } {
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

function describe(heading: string, { subject, rows }: Ranking, other: 'target' | 'background'): string {
  const lines = rows.map((row) => [
    row[other],
    row.greyClass,
    ...[row.measure, row.coefficient, ...row.decision].map((value) => value.toFixed(4)),
  ]);
  return `${heading} ${subject} (relative)\n${textTable([[other, 'class', 'measure', 'coefficient', ...'ABCDEF'], ...lines], 2)}`;
}

export default function compare(program: Command): void {
  addImageryCommand(program, 'compare', 'rank targets and backgrounds against each other, as the paper does')
    .requiredOption(
      '--backgrounds <classes>',
      'the marked classes that are ground; the others are targets',
      commaList,
    )
    .addOption(weightsOption())
    .option(
      '--order <pairs>',
      'find the weights from your order of TARGET:BACKGROUND pairs, best first',
      commaList,
    )
    .action((imagery: string, options: CompareOptions) =>
      runCommand(options, async (command) => {
        const work = inline(command);
        const [scene, ...others] = await findImagery(imagery, options, work);
        if (others.length)
          throw new InputError(
            `${imagery}: a comparison is within one scene, and this holds ${others.length + 1}.`,
          );
        const regions = byClass((await work.run(check, scene)).labels.targets);
        const backgrounds = options.backgrounds.map((name) => {
          const found = regions.find((region) => region.name.toLowerCase() === name.toLowerCase());
          if (!found)
            throw new InputError(
              `${imagery}: no class "${name}" is marked. Its classes are: ${regions.map((region) => region.name).join(', ') || 'none'}.`,
            );
          return found;
        });
        const pairings = await work.run(pair, {
          source: scene.source,
          backgrounds,
          targets: regions.filter((region) => !backgrounds.includes(region)),
        });
        const weights = options.order ? delphiWeights(pairings, options.order) : options.weights;
        const comparison = comparePairings(pairings, weights);
        const tables = [
          ...comparison.byTarget.map((ranking) => describe('Ground for', ranking, 'background')),
          ...comparison.byBackground.map((ranking) => describe('Targets on', ranking, 'target')),
        ];
        return {
          json: { ...comparison, weights },
          text: `${tables.join('\n\n')}\n\nWeights: ${weights.name}`,
        };
      }),
    );
}
