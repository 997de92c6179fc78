import type { Command } from 'commander';
import { writeWholeFile } from '#main/formats/write-whole';
import { gradesCsv } from '#main/report/grade-tables';
import type { AssetView } from '#main/shared/grading/asset';
import { GRADES, gradeName, type TargetGrade } from '#main/shared/grading/grade';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { gradeImagery } from '../grade-imagery';
import type { GradeOptions } from '../terminal/options';
import { addGradeOptions, gradeSettingsOf } from '../terminal/options';

function toJson({ className, ...graded }: TargetGrade): object {
  if (graded.grade === null) return { class: className, score: null, ...graded };
  const { contrasts, ...rest } = graded;
  return {
    class: className,
    word: GRADES[graded.grade].word,
    ...rest,
    contrasts: Object.fromEntries(contrasts.map(({ label, contrast }) => [label, contrast])),
  };
}

function toRow({ sceneName, graded }: AssetView): string[] {
  if (graded.grade === null) return [sceneName, graded.className, 'Not graded', '', graded.reason];
  const { grade, score, partial, giveaway } = graded;
  return [
    sceneName,
    graded.className,
    gradeName(grade) + (partial ? ' (partial)' : ''),
    score.toFixed(1),
    giveaway ? `${giveaway.band}: ${giveaway.indicator.toLowerCase()}` : '',
  ];
}

export default function grade(program: Command): void {
  addGradeOptions(addImageryCommand(program, 'grade', 'grade each marked target’s camouflage, A to F'))
    .option('--csv <file>', 'also write a row for each target')
    .action((imagery: string, options: GradeOptions & { csv?: string }) =>
      runCommand(options, async (work) => {
        const settings = gradeSettingsOf(options);
        const { scenes, views, assets } = await gradeImagery(
          await findImagery(imagery, options, work),
          settings,
          work,
        );
        if (options.csv) await writeWholeFile(options.csv, gradesCsv(assets));
        return {
          json: {
            weights: options.weights,
            scenes: scenes.map(({ name }, at) => ({
              name,
              targets: views[at].map(({ graded }) => toJson(graded)),
            })),
          },
          text: `${textTable([['scene', 'target', 'grade', 'score', 'exposed by'], ...views.flat().map(toRow)], 5)}\nWeights: ${options.weights.name}`,
        };
      }),
    );
}
