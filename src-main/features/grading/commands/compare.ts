import type { Command } from 'commander';
import { comparePairings } from '#main/analysis/grading/comparison';
import type { Ranking } from '#main/shared/grading/comparison';
import { gradeName, type WeightSet } from '#main/shared/grading/grade';
import { findOneScene } from '#main/terminal/find-imagery';
import { addImageryCommand, commaList, type ImageryOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { delphiWeights, pairClasses } from '../compare-classes';
import { weightsOption } from '../terminal/options';

interface CompareOptions extends ImageryOptions {
  backgrounds: string[];
  weights: WeightSet;
  order?: string[];
}

function describe(heading: string, { subject, rows }: Ranking, other: 'target' | 'background'): string {
  const lines = rows.map((row) => [
    row[other],
    row.grade ? gradeName(row.grade) : 'Not graded',
    row.paperRank,
    row.greyClass,
    ...[row.measure, row.coefficient, ...row.decision].map((value) => value.toFixed(4)),
  ]);
  return `${heading} ${subject}, best hidden first. The paper’s classes are relative.\n${textTable([[other, 'grade there', 'paper’s rank', 'class', 'measure', 'coefficient', ...'ABCDEF'], ...lines], 2)}`;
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
      runCommand(options, async (work) => {
        const pairings = await pairClasses(
          await findOneScene(imagery, options, work),
          options.backgrounds,
          options.weights,
          work,
        );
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
