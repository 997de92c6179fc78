import { resolve } from 'node:path';
import { gradeImagery, imageryAssets } from '#main/features/grading/grade-imagery';
import { placeName } from '#main/formats/paths';
import type { FlightConditions } from '#main/report/camouflage/contents';
import type { Work } from '#main/runtime/work';
import { isSynthetic } from '#main/sample/notice';
import type { Asset } from '#main/shared/grading/asset';
import type { GradeSettings } from '#main/shared/grading/grade';
import { groupBy } from '#main/shared/group-by';
import { inNaturalOrder } from '#main/shared/natural-order';
import type { ReportSettings } from '#main/shared/reports/report';
import type { FoundScene } from '#main/shared/scene';
import { today } from '#main/shared/wording';
import type { ReportPaths } from './tasks/write';
import { writeReport } from './write-report';

export interface ImageryReport {
  /** The file or folder that the scenes were found in. */
  imagery: string;
  scenes: FoundScene[];
  /** The names of those that were found there, and could not be prepared. */
  leftOut: string[];
  gradeSettings: GradeSettings;
  settings: ReportSettings;
  /** The light and weather, in the user's words. */
  conditions: string;
  /** What was said when they were found, which the report repeats. */
  warnings: string[];
}

function flightsOf(scenes: FoundScene[], conditions: string): FlightConditions[] {
  return [...groupBy(scenes, ({ flight }) => flight)]
    .map(([name, own]) => ({
      name,
      startedAt: own[0].flownAt,
      facts: [...new Set(own.flatMap(({ clues }) => clues.camera ?? []))],
      notes: conditions ? [conditions] : [],
    }))
    .sort((a, b) => inNaturalOrder(a.startedAt ?? '', b.startedAt ?? ''));
}

/** Grades some imagery and writes its report. Returns the assets, worst hidden first, and the scenes that it could not read. */
export async function reportImagery(
  report: ImageryReport,
  paths: ReportPaths,
  work: Work,
): Promise<{ assets: Asset[]; unread: string[] }> {
  const { imagery, settings, gradeSettings } = report;
  const warnings = [...report.warnings];
  const noted = work.noting(warnings);
  const graded = await gradeImagery(report.scenes, gradeSettings, noted.stage(0, 0.4));
  const { assets, overlaps } = await imageryAssets(graded, settings.observers, noted.stage(0.4, 0.6));
  const { scenes } = graded;
  const read = new Set(scenes.map(({ name }) => name));
  const unread = [...new Set([...report.leftOut, ...report.scenes.map(({ name }) => name)])].filter(
    (name) => !read.has(name),
  );
  await writeReport(
    {
      settings,
      gradeSettings,
      dataName: placeName(resolve(imagery)),
      sceneCount: scenes.length,
      isSynthetic: isSynthetic(imagery),
      date: today(),
      flights: flightsOf(report.scenes, report.conditions),
      assets,
      unread,
      warnings,
    },
    { infos: new Map(scenes.map(({ info }, id) => [id, info])), overlaps, inputOf: (id) => scenes[id] },
    paths,
    work.stage(0.6, 1),
  );
  return { assets, unread };
}
