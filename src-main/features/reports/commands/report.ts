import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import {
  addGradeOptions,
  type GradeOptions,
  gradeImagery,
} from '#main/features/grading/terminal/grade-imagery';
import { Work } from '#main/runtime/work';
import { DEFAULT_DETAILS, DETAIL_LIMITS, type ReportDetails } from '#main/shared/reports/report';
import { counted, today } from '#main/shared/wording';
import { addImageryCommand } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';

type ReportOptions = GradeOptions & ReportDetails & { out: string; html?: string };

const HTML_FILE = /\.html?$/i;

function upTo(detail: keyof ReportDetails): (text: string) => string {
  return (text) => {
    if (text.length > DETAIL_LIMITS[detail])
      throw new InvalidArgumentError(`Expected at most ${DETAIL_LIMITS[detail]} characters.`);
    return text;
  };
}

/** The ending also keeps a slip from overwriting imagery. */
function endingIn(pattern: RegExp, expected: string): (path: string) => string {
  return (path) => {
    if (!pattern.test(path)) throw new InvalidArgumentError(`Expected a name that ends in ${expected}.`);
    return resolve(path);
  };
}

/** The generated sample says what it is in a file at its top. */
function isSynthetic(path: string): boolean {
  return (
    existsSync(resolve(path, 'SYNTHETIC.txt')) ||
    (resolve(path, '..') !== resolve(path) && isSynthetic(resolve(path, '..')))
  );
}

export default function report(program: Command): void {
  addGradeOptions(addImageryCommand(program, 'report', 'write the commander’s report'))
    .requiredOption(
      '--out <file>',
      'the report, as .pdf or .html',
      endingIn(/\.(pdf|html?)$/i, '.pdf or .html'),
    )
    .option('--html <file>', 'an HTML copy as well', endingIn(HTML_FILE, '.html'))
    .option('--title <text>', 'its title', upTo('title'), DEFAULT_DETAILS.title)
    .option('--author <text>', 'its author', upTo('author'), '')
    .option('--banner <text>', 'the handling marking on every page', upTo('banner'), '')
    .action((imagery: string, options: ReportOptions) =>
      runCommand(options, async (command) => {
        const { out, html, title, author, banner, weights, seed } = options;
        const warnings: string[] = [];
        const work = new Work(
          command.runner,
          { ...command.observer, warn: (text) => warnings.push(text) },
          command.signal,
        );
        const { scenes, assets } = await gradeImagery(imagery, options, work.stage(0, 0.3));
        command.warn(warnings);
        const graded = {
          details: { title, author, banner },
          dataName: basename(resolve(imagery)),
          sceneCount: scenes.length,
          isSynthetic: isSynthetic(imagery),
          date: today(),
          settings: { weights, seed },
          assets,
          warnings,
        };
        const paths = HTML_FILE.test(out) ? { html: out } : { pdf: out, html };
        const { writeReport } = await import('../write-report');
        await writeReport(graded, async (sceneId) => ({ scene: scenes[sceneId] }), paths, work.stage(0.3, 1));
        return {
          json: { ...paths, assets: assets.length },
          text: `Wrote ${out}: ${counted(assets.length, 'asset')}.`,
        };
      }),
    );
}
