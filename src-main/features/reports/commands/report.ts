import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { GradeOptions } from '#main/features/grading/terminal/options';
import { addGradeOptions, gradeSettingsOf } from '#main/features/grading/terminal/options';
import { parseSettings } from '#main/shared/fields';
import type { Asset } from '#main/shared/grading/asset';
import { DEFAULT_DETAILS, type ReportDetails } from '#main/shared/reports/report';
import { counted } from '#main/shared/wording';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, checkedBy } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { reportSettings } from '../settings';

type ReportOptions = GradeOptions & ReportDetails & { out: string; html?: string };

const HTML_FILE = /\.html?$/i;

/** The ending also keeps a slip from overwriting imagery. */
function endingIn(pattern: RegExp, expected: string): (path: string) => string {
  return (path) => {
    if (!pattern.test(path)) throw new InvalidArgumentError(`Expected a name that ends in ${expected}.`);
    return resolve(path);
  };
}

function toJson({ name, history, isOrderUnknown }: Asset): object {
  const [now, before] = history.toReversed();
  return {
    name,
    grade: now?.graded.grade ?? null,
    flight: now?.flight ?? null,
    was: before?.graded.grade ?? null,
    isOrderUnknown,
  };
}

export default function report(program: Command): void {
  addGradeOptions(addImageryCommand(program, 'report', 'write the commander’s report'))
    .requiredOption(
      '--out <file>',
      'the report, as .pdf or .html',
      endingIn(/\.(pdf|html?)$/i, '.pdf or .html'),
    )
    .option('--html <file>', 'an HTML copy as well', endingIn(HTML_FILE, '.html'))
    .option('--title <text>', 'its title', checkedBy(reportSettings.shape.title), DEFAULT_DETAILS.title)
    .option('--author <text>', 'its author', checkedBy(reportSettings.shape.author), '')
    .option(
      '--banner <text>',
      'the handling marking on every page',
      checkedBy(reportSettings.shape.banner),
      '',
    )
    .action((imagery: string, options: ReportOptions) =>
      runCommand(options, async (work) => {
        const { out, html } = options;
        const settings = gradeSettingsOf(options);
        const details = parseSettings(reportSettings, options);
        const warnings: string[] = [];
        const scenes = await findImagery(imagery, options, work.noting(warnings));
        const paths = HTML_FILE.test(out) ? { html: out } : { pdf: out, html };
        const { reportImagery } = await import('../report-imagery');
        const assets = await reportImagery({ imagery, scenes, settings, details, warnings }, paths, work);
        return {
          json: { ...paths, assets: assets.length, grades: assets.map(toJson) },
          text: `Wrote ${out}: ${counted(assets.length, 'asset')}.`,
        };
      }),
    );
}
