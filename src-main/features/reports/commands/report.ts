import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { GradeOptions } from '#main/features/grading/terminal/options';
import { addGradeOptions, gradeSettingsOf } from '#main/features/grading/terminal/options';
import { parseSettings, textIn } from '#main/shared/fields';
import { type Asset, gradeBefore, type Standing } from '#main/shared/grading/asset';
import { EVERY_OBSERVER } from '#main/shared/grading/grade';
import { DEFAULT_DETAILS, type ReportSettings } from '#main/shared/reports/report';
import { counted } from '#main/shared/wording';
import { checkedBy } from '#main/terminal/checked-options';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, commaList } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { reportSettings } from '../settings';
import { addDetailOptions } from '../terminal/details';

type ReportOptions = GradeOptions & ReportSettings & { out: string; html?: string; conditions: string };

const HTML_FILE = /\.html?$/i;

/** The ending also keeps a slip from overwriting imagery. */
function endingIn(pattern: RegExp, expected: string): (path: string) => string {
  return (path) => {
    if (!pattern.test(path)) throw new InvalidArgumentError(`Expected a name that ends in ${expected}.`);
    return resolve(path);
  };
}

function gradeJson(asset: Asset): object {
  const { name, now, isOrderUnknown } = asset;
  return {
    name,
    grade: now?.grade ?? null,
    flight: now?.flight ?? null,
    was: gradeBefore(asset),
    isOrderUnknown,
  };
}

function historyJson({ name, kind, now, reason, earlier, views }: Asset): object {
  const graded = (standing: Standing | null): object => ({
    grade: standing?.grade ?? null,
    decidedBy: standing?.decidedBy ?? null,
    observers: Object.fromEntries(
      EVERY_OBSERVER.map((observer) => [observer, standing?.observers[observer]?.grade ?? null]),
    ),
  });
  return {
    name,
    kind,
    ...graded(now),
    reason,
    earlier: earlier.map((standing) => ({ flight: standing.flight, ...graded(standing) })),
    views: views.map(({ sceneName, number }) => ({ scene: sceneName, target: number })),
  };
}

/** "Near-infrared", "nir" and "nearInfrared" are one observer. */
function observerNamed(typed: string): string {
  const bare = typed.toLowerCase().replace(/[^a-z]/g, '');
  return { nearinfrared: 'nearInfrared', nir: 'nearInfrared', allbands: 'all' }[bare] ?? bare;
}

export default function report(program: Command): void {
  addGradeOptions(addDetailOptions(addImageryCommand(program, 'report', 'write the commander’s report')))
    .requiredOption(
      '--out <file>',
      'the report, as .pdf or .html',
      endingIn(/\.(pdf|html?)$/i, '.pdf or .html'),
    )
    .option('--html <file>', 'an HTML copy as well', endingIn(HTML_FILE, '.html'))
    .option('--title <text>', 'its title', checkedBy(reportSettings.shape.title), DEFAULT_DETAILS.title)
    .option(
      '--observers <names>',
      'those that matter, from eye, near-infrared, thermal and all (default: every one)',
      checkedBy(reportSettings.shape.observers, (text) => commaList(text).map(observerNamed)),
    )
    .option(
      '--conditions <text>',
      'the flight’s light and weather',
      checkedBy(textIn('the conditions', 0, 200)),
      '',
    )
    .option('--charts', 'add an annex of charts')
    .action((imagery: string, options: ReportOptions) =>
      runCommand(options, async (work) => {
        const { out, html, conditions } = options;
        const gradeSettings = gradeSettingsOf(options);
        const settings = parseSettings(reportSettings, options);
        const warnings: string[] = [];
        const leftOut: string[] = [];
        const finding = work.noting(warnings).observedBy({ leftOut: (name) => leftOut.push(name) });
        const scenes = await findImagery(imagery, options, finding);
        const paths = HTML_FILE.test(out) ? { html: out } : { pdf: out, html };
        const { reportImagery } = await import('../report-imagery');
        const { assets, unread } = await reportImagery(
          { imagery, scenes, leftOut, settings, gradeSettings, conditions, warnings },
          paths,
          work,
        );
        return {
          json: {
            ...paths,
            assets: assets.length,
            grades: assets.map(gradeJson),
            assetGrades: assets.map(historyJson),
            notAssessed: unread,
          },
          text: `Wrote ${out}: ${counted(assets.length, 'asset')}.`,
        };
      }),
    );
}
