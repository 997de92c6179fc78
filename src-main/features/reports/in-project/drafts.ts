import { existsSync } from 'node:fs';
import { copyFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { assembleAssets } from '#main/analysis/grading/assets';
import {
  completeOverlaps,
  markedSceneIds,
  projectViews,
} from '#main/features/grading/in-project/project-assets';
import {
  gradeScenes,
  gradeSettings,
  type SceneGrades,
  targetGrade,
} from '#main/features/grading/in-project/scene-grades';
import { readAdvice } from '#main/features/grading/read-advice';
import { unreadScenes } from '#main/features/imagery/in-project/unread-scenes';
import { rankingInputs, sceneRanges } from '#main/features/visibility/in-project/scene-visibility';
import { discard } from '#main/formats/change-files';
import { fingerprint } from '#main/formats/fingerprint';
import { writeWhole } from '#main/formats/write-whole';
import { ResultKind } from '#main/project/results';
import { checkScene } from '#main/project/sound-scene';
import type { FlightConditions } from '#main/report/camouflage/contents';
import type { Work } from '#main/runtime/work';
import type { AssetView } from '#main/shared/grading/asset';
import { InputError, messageOf } from '#main/shared/input-error';
import { REPORT_FORMATS, type ReportFormat, type SavedReport } from '#main/shared/reports/report';
import { today } from '#main/shared/wording';
import { listFlights } from '#main/store/flights';
import { listViewMarks } from '#main/store/objects';
import type { Project } from '#main/store/project';
import { addReport, listReports } from '#main/store/reports';
import { storedSetting } from '#main/store/settings';
import { listTargets } from '#main/store/views';
import { version } from '../../../../package.json';
import { reportSettings } from '../settings';
import { writeReport } from '../write-report';

const draftFolder = (project: Project): string => join(project.cacheFolder, 'reports');
const draft = new ResultKind('report', 3);

export const storedDetails = storedSetting(
  'reportDetails',
  reportSettings,
  {},
  { label: 'the report’s details', screen: 'reports' },
);

function flightConditions(project: Project): FlightConditions[] {
  return listFlights(project).map(({ name, startedAt, camera, heightM, light, weather }) => ({
    name,
    startedAt,
    facts: [camera ?? [], heightM === null ? [] : `from ${heightM} m`].flat(),
    notes: [light, weather].filter(Boolean),
  }));
}

/** Names the report of the project as it stands today. Any change that would show in it gives another name. */
export async function draftId(project: Project, work: Work): Promise<string> {
  const scenes = await work.stage(0, 0).map(markedSceneIds(project), async (id, subwork) => {
    const { name, flight, flownAt, revision, withheld, info } = await checkScene(project, id, subwork);
    return fingerprint([name, flight, flownAt, revision, withheld, info, listTargets(project, id)]);
  });
  return draft.key([
    version,
    today(),
    project.name,
    scenes,
    listViewMarks(project),
    flightConditions(project),
    unreadScenes(project),
    // A table that cannot be read stops the draft, which says why, and not the list of saved reports.
    await readAdvice().catch(messageOf),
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
  const views = (): AssetView[] => projectViews(project, scenes, 'Its scene could not be read.');
  const overlaps = await completeOverlaps(project, scenes, views(), work.stage(0.3, 0.45, 'Linking views'));
  // What is read from here on must be what `id` names. Otherwise an edit that is later undone would stay in the draft.
  if ((await draftId(project, work)) !== id) return;
  const settings = storedDetails.read(project);
  const unread = scenes
    .filter(({ entries }) => entries.some(({ graded }) => !graded))
    .map(({ scene }) => scene.name);
  const byId = new Map(scenes.map((one) => [one.scene.id, one]));
  const gradesOf = (id: number): SceneGrades => byId.get(id) as SceneGrades;
  await writeReport(
    {
      settings,
      gradeSettings: gradeSettings(project),
      dataName: project.name,
      sceneCount: scenes.length - unread.length,
      isSynthetic,
      date: today(),
      flights: flightConditions(project),
      assets: assembleAssets(views(), overlaps, settings.observers),
      unread: [...new Set([...unread, ...unreadScenes(project)])],
      warnings,
    },
    {
      infos: new Map(scenes.map(({ scene }) => [scene.id, scene.info])),
      overlaps,
      inputOf: (id) => ({
        source: gradesOf(id).scene.source,
        targets: gradesOf(id).entries.map(({ target }) => target),
      }),
      rangesOf: (id, subwork) => sceneRanges(project, gradesOf(id).scene, subwork),
    },
    Object.fromEntries(
      REPORT_FORMATS.map((format) => [format, join(draftFolder(project), `${id}.${format}`)]),
    ),
    work.stage(0.45, 1),
  );
  // A draft that the project changed under may mix two states, so it goes with the old ones.
  const current = await draftId(project, work);
  for (const file of await readdir(draftFolder(project)))
    if (!file.startsWith(current)) await discard(join(draftFolder(project), file));
}

/** Keeps the current draft for good. */
export async function saveDraft(project: Project, work: Work): Promise<SavedReport> {
  const id = await draftId(project, work);
  const saved = listReports(project).find((report) => report.id === id);
  if (saved) return saved;
  for (const format of REPORT_FORMATS) {
    const drafted = reportFile(project, id, format);
    if (!drafted)
      throw new InputError('The project has changed since this report was drawn up. Wait for the new one.');
    await writeWhole(join(project.resultsFolder, 'reports', `${id}.${format}`), (temporary) =>
      copyFile(drafted, temporary),
    );
  }
  const { title, author, banner } = storedDetails.read(project);
  const report = { title, author, banner, id, savedAt: new Date().toISOString() };
  addReport(project, report);
  return report;
}
