import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { gradeImagery } from '#main/features/grading/grade-imagery';
import type { Work } from '#main/runtime/work';
import type { Asset } from '#main/shared/grading/asset';
import type { GradeSettings } from '#main/shared/grading/grade';
import type { ReportDetails } from '#main/shared/reports/report';
import type { FoundScene } from '#main/shared/scene';
import { today } from '#main/shared/wording';
import type { ReportPaths } from './tasks/write';
import { writeReport } from './write-report';

/** The generated sample says what it is in a file at its top. */
function isSynthetic(path: string): boolean {
  return (
    existsSync(resolve(path, 'SYNTHETIC.txt')) ||
    (resolve(path, '..') !== resolve(path) && isSynthetic(resolve(path, '..')))
  );
}

export interface ImageryReport {
  /** The file or folder that the scenes were found in. */
  imagery: string;
  scenes: FoundScene[];
  settings: GradeSettings;
  details: ReportDetails;
  /** What was said when they were found, which the report repeats. */
  warnings: string[];
}

/** Grades some imagery and writes its report. Returns the assets, worst hidden first. */
export async function reportImagery(report: ImageryReport, paths: ReportPaths, work: Work): Promise<Asset[]> {
  const { imagery, settings, details } = report;
  const warnings = [...report.warnings];
  const { scenes, assets } = await gradeImagery(report.scenes, settings, work.noting(warnings).stage(0, 0.3));
  const contents = {
    details,
    dataName: basename(resolve(imagery)),
    sceneCount: scenes.length,
    isSynthetic: isSynthetic(imagery),
    date: today(),
    settings,
    assets,
    warnings,
  };
  await writeReport(contents, async (sceneId) => ({ scene: scenes[sceneId] }), paths, work.stage(0.3, 1));
  return assets;
}
