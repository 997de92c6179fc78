import type { Command } from 'commander';
import type { GroupMembers } from '#main/analysis/prediction/training-set';
import { parseSettings } from '#main/shared/fields';
import { ANY_GROUP } from '#main/shared/prediction/prediction';
import { formatTvi } from '#main/shared/wording';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions, seedOption } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { optimiseIndex } from '../optimise-index';
import { indexSettings } from '../settings';
import { defineGroupOption, groupsOfClasses, labelledAmong } from '../terminal/options';

export default function index(program: Command): void {
  addImageryCommand(
    program.command('index').description('band indices'),
    'optimise',
    'find the index that exposes a target group best',
  )
    .option('--group <name>', 'the target group', ANY_GROUP)
    .addOption(defineGroupOption())
    .addOption(seedOption())
    .action(
      (imagery: string, options: ImageryOptions & { group: string; define?: GroupMembers; seed: number }) =>
        runCommand(options, async (work) => {
          const scenes = labelledAmong(await findImagery(imagery, options, work));
          const { linear, ...found } = await optimiseIndex(
            {
              scenes,
              ...parseSettings(indexSettings, options),
              groupsOf: (classNames) => groupsOfClasses(classNames, options.define),
            },
            work,
          );
          const { expression, train, test } = linear;
          const bestBandTest = test === null ? null : found.bestBand.tvi;
          const plain = [
            { ...linear, expression: 'linear ratio' },
            found.ratio,
            found.difference,
            { expression: found.bestBand.name, train: found.bestBand.tvi, test: bestBandTest },
          ];
          const rows = plain.map((row) => [row.expression, formatTvi(row.train), formatTvi(row.test)]);
          return {
            json: { expression, tvi: { train, test, bestBandTest }, ...found },
            text: `${textTable([['index', 'TVI, fitted', 'TVI, held out'], ...rows])}\n\n${textTable([[`linear ratio = ${expression}`]])}`,
          };
        }),
    );
}
