import { existsSync } from 'node:fs';
import { copyFile, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { assetsOf, markedSceneIds } from '#main/features/grading/in-project/project-assets';
import { gradeScenes, gradeSettings, targetGrade } from '#main/features/grading/in-project/scene-grades';
import { rankingInputs, sceneRanges } from '#main/features/visibility/in-project/scene-visibility';
import { fingerprint } from '#main/formats/fingerprint';
import { writeWhole } from '#main/formats/write-whole';
import { ResultKind } from '#main/project/results';
import { checkScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import { InputError } from '#main/shared/input-error';
import type { ReportFormat, SavedReport } from '#main/shared/reports/report';
import { today } from '#main/shared/wording';
import { objectNames } from '#main/store/objects';
import type { Project } from '#main/store/project';
import { addReport, listReports } from '#main/store/reports';
import { readScene } from '#main/store/scenes';
import { storedSetting } from '#main/store/settings';
import { listTargets } from '#main/store/views';
import { version } from '../../../../package.json';
import { reportSettings } from '../settings';
import { writeReport } from '../write-report';

const FORMATS: ReportFormat[] = ['pdf', 'html'];

const draftFolder = (project: Project): string => join(project.cacheFolder, 'reports');
const draft = new ResultKind('report', 1);

export const storedDetails = storedSetting(
  'reportDetails',
  reportSettings,
  {},
  { label: 'the report’s details', screen: 'reports' },
);

/** Names the report of the project as it stands today. Any change that would show in it gives another name. */
export async function draftId(project: Project, work: Work): Promise<string> {
  const scenes = await work.stage(0, 0).map(markedSceneIds(project), async (id, subwork) => {
    const { name, flight, flownAt, revision, withheld } = await checkScene(project, id, subwork);
    return fingerprint([name, flight, flownAt, revision, withheld, listTargets(project, id)]);
  });
  return draft.key([
    version,
    today(),
    project.name,
    scenes,
    [...objectNames(project)],
    targetGrade.key(gradeSettings(project)),
    rankingInputs(project),
    storedDetails.read(project),
  ]);
}

/** The file of a saved report, or else of a draft; null where there is neither. */
export function reportFile(project: Project, id: string, format: ReportFormat): string | null {
  return (
    [join(project.resultsFolder, 'reports'), draftFolder(project)]
      .map((folder) => join(folder, `${id}.${format}`))
      .find(existsSync) ?? null
  );
}

/** Grades what is pending and writes the draft, in place of older ones. */
export async function writeDraft(project: Project, isSynthetic: boolean, job: Work): Promise<void> {
  const warnings: string[] = [];
  const work = job.noting(warnings);
  const id = await draftId(project, work);
  const scenes = await gradeScenes(project, markedSceneIds(project), work.stage(0, 0.3, 'Grading'));
  const graded = {
    details: storedDetails.read(project),
    dataName: project.name,
    sceneCount: scenes.length,
    isSynthetic,
    date: today(),
    settings: gradeSettings(project),
    assets: assetsOf(project, scenes, 'Its scene could not be read.'),
    warnings,
  };
  const marked = new Map(scenes.map(({ scene, entries }) => [scene.id, entries.map(({ target }) => target)]));
  await writeReport(
    graded,
    async (sceneId, subwork) => {
      const scene = readScene(project, sceneId);
      return {
        scene: { source: scene.source, targets: marked.get(sceneId) ?? [] },
        ranges: await sceneRanges(project, scene, subwork),
      };
    },
    Object.fromEntries(FORMATS.map((format) => [format, join(draftFolder(project), `${id}.${format}`)])),
    work.stage(0.3, 1),
  );
  // A draft that the project changed under may mix two states, so it goes with the old ones.
  const current = await draftId(project, work);
  for (const file of await readdir(draftFolder(project)))
    if (!file.startsWith(current)) await rm(join(draftFolder(project), file), { force: true });
}

/** Keeps the current draft for good. */
export async function saveDraft(project: Project, work: Work): Promise<SavedReport> {
  const id = await draftId(project, work);
  const saved = listReports(project).find((report) => report.id === id);
  if (saved) return saved;
  for (const format of FORMATS) {
    const drafted = reportFile(project, id, format);
    if (!drafted)
      throw new InputError('The project has changed since this report was drawn up. Wait for the new one.');
    await writeWhole(join(project.resultsFolder, 'reports', `${id}.${format}`), (temporary) =>
      copyFile(drafted, temporary),
    );
  }
  const report = { ...storedDetails.read(project), id, savedAt: new Date().toISOString() };
  addReport(project, report);
  return report;
}
