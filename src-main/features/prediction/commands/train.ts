import { basename, dirname, join } from 'node:path';
import { type Command, Option } from 'commander';
import type { GroupMembers } from '#main/analysis/prediction/training-set';
import { writeWholeFile } from '#main/formats/write-whole';
import { parseSettings } from '#main/shared/fields';
import {
  describeSearchBands,
  type Evaluation,
  formatTop1,
  type GroupReport,
  KIND_NAMES,
  percent,
  SPLIT_NAMES,
} from '#main/shared/prediction/prediction';
import { counted } from '#main/shared/wording';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, commaList, type ImageryOptions, seedOption } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { trainingSettings } from '../settings';
import { contextBandOption, defineGroupOption, groupsOfClasses, labelledAmong } from '../terminal/options';

interface TrainOptions extends ImageryOptions {
  out: string;
  groups?: string[];
  define?: GroupMembers;
  contextBand: string;
  indices?: boolean;
  split: 'held-out' | 'random';
  grid: string;
  seed: number;
}

function describe({ group, sampleCount, best, evaluations, search }: GroupReport): string {
  const heading = [
    'model',
    ...evaluations.flatMap(({ split }) => [`Top-1, ${SPLIT_NAMES[split].toLowerCase()}`, 'TVI delivered']),
  ];
  const rows = evaluations[0].models.map(({ kind }, index) => [
    KIND_NAMES[kind] + (kind === best ? ' (used)' : ''),
    ...evaluations.flatMap(({ models }) => [formatTop1(models[index]), percent(models[index].delivered)]),
  ]);
  return `${textTable([[`Group ${group}, ${counted(sampleCount, 'sample')}`]])}\n${textTable([heading, ...rows])}\n${search ? describeSearchBands(search) : ''}`;
}

function toJson(
  { group, sampleCount, best, staticOrder, evaluations, tuning, search }: GroupReport,
  bands: string[],
): object {
  const tables = ({ split, samples, models }: Evaluation): object => ({
    split,
    tested: samples.length,
    models: models.map(({ predicted: _, ...score }) => score),
  });
  const chosen = tuning.map((learners, band) => [
    bands[band],
    Object.fromEntries(
      Object.entries(learners).map(([kind, search]) => [kind, search.candidates[search.chosen]]),
    ),
  ]);
  return {
    group,
    samples: sampleCount,
    best,
    staticOrder,
    search: search && { bands: search.sets[0], ...search.heldOut },
    ...tables(evaluations[0]),
    otherSplit: evaluations[1] ? tables(evaluations[1]) : null,
    settings: Object.fromEntries(chosen),
  };
}

export default function train(program: Command): void {
  addImageryCommand(program, 'train', 'train and judge models that predict the best band')
    .requiredOption('--out <model>', 'the model file to write')
    .option(
      '--groups <names>',
      'the target groups besides "any", separated by commas (default: all)',
      commaList,
    )
    .addOption(defineGroupOption())
    .addOption(contextBandOption())
    .option('--indices', 'rank NDVI, NDRE, GNDVI and BNDVI too')
    .addOption(
      new Option('--split <kind>', 'the split that is reported first')
        .choices(['held-out', 'random'])
        .default('held-out'),
    )
    .option(
      '--grid <grid>',
      'standard, quick, paper (Table 4), or a YAML or JSON file of values to try',
      'standard',
    )
    .addOption(seedOption())
    .action((imagery: string, options: TrainOptions) =>
      runCommand(options, async (work) => {
        const [{ trainPredictor }, { expectModelPath, readGrids }] = await Promise.all([
          import('../train-predictor'),
          import('../training-files'),
        ]);
        const { out, seed } = options;
        await expectModelPath(out);
        const run = {
          settings: parseSettings(trainingSettings, { ...options, grids: await readGrids(options.grid) }),
          scenes: labelledAmong(await findImagery(imagery, options, work)),
          groupsOf: (classNames: string[]): GroupMembers => groupsOfClasses(classNames, options.define),
          ranges: {},
          resumeFolder: join(dirname(out), `.${basename(out)}.resume`),
        };
        const report = await trainPredictor(run, work, (file) => writeWholeFile(out, file));
        const { bands, window } = report;
        return {
          json: { bands, window, seed, groups: report.groups.map((group) => toJson(group, bands)) },
          text: `${report.groups.map(describe).join('\n\n')}\n\nBrackets are 95 % intervals. Wrote ${out}.`,
        };
      }),
    );
}
