import type { Command } from 'commander';
import { writeWholeFile } from '#main/formats/write-whole';
import { gradesCsv } from '#main/report/grade-tables';
import { type AdviceTable, adviceFor } from '#main/shared/grading/advice';
import type { AssetView } from '#main/shared/grading/asset';
import { EVERY_OBSERVER, formatScore, GRADES, gradeName, OBSERVERS } from '#main/shared/grading/grade';
import { kindOfClass } from '#main/shared/targets/object-kinds';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { gradeImagery, imageryAssets } from '../grade-imagery';
import { readAdvice } from '../read-advice';
import type { GradeOptions } from '../terminal/options';
import { addGradeOptions, gradeSettingsOf } from '../terminal/options';

function toJson(view: AssetView, advice: AdviceTable): object {
  const target = view.graded;
  if (target.grade === null) {
    const { className, ...rest } = target;
    return { class: className, score: null, ...rest };
  }
  const { className, contrasts, ...rest } = target;
  return {
    class: className,
    word: GRADES[target.grade].word,
    ...rest,
    advice: adviceFor(advice, { kind: kindOfClass(className), views: [view] }, { ...view, graded: target }),
    contrasts: Object.fromEntries(contrasts.map(({ label, contrast }) => [label, contrast])),
  };
}

function toRow({ sceneName, graded }: AssetView): string[] {
  if (graded.grade === null) return [sceneName, graded.className, 'Not graded', '', '', graded.reason];
  const { grade, score, partial, decidedBy, giveaway } = graded;
  return [
    sceneName,
    graded.className,
    gradeName(grade) + (partial ? ' (partial)' : ''),
    formatScore(score),
    OBSERVERS[decidedBy],
    giveaway ? `${giveaway.band}: ${giveaway.indicator.toLowerCase()}` : '',
  ];
}

export default function grade(program: Command): void {
  addGradeOptions(addImageryCommand(program, 'grade', 'grade each marked target’s camouflage, A to F'))
    .option('--csv <file>', 'also write a row for each target')
    .action((imagery: string, options: GradeOptions & { csv?: string }) =>
      runCommand(options, async (work) => {
        const settings = gradeSettingsOf(options);
        const advice = await readAdvice();
        const graded = await gradeImagery(await findImagery(imagery, options, work), settings, work);
        const { scenes, views } = graded;
        if (options.csv) {
          const { assets } = await imageryAssets(graded, EVERY_OBSERVER, work);
          await writeWholeFile(options.csv, gradesCsv(assets, advice));
        }
        return {
          json: {
            weights: options.weights,
            scenes: scenes.map(({ name }, at) => ({
              name,
              targets: views[at].map((view) => toJson(view, advice)),
            })),
          },
          text: `${textTable([['scene', 'target', 'grade', 'score', 'worst observer', 'exposed by'], ...views.flat().map(toRow)], 6)}\nWeights: ${options.weights.name}`,
        };
      }),
    );
}
