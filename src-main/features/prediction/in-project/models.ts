import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { GroupMembers } from '#main/analysis/prediction/training-set';
import { storedVisibility } from '#main/features/visibility/in-project/scene-visibility';
import { writeWholeFile } from '#main/formats/write-whole';
import { remember } from '#main/project/remember';
import type { Work } from '#main/runtime/work';
import type { Recommendation } from '#main/shared/prediction/prediction';
import { MODEL_EXTENSION, type TrainingReport } from '#main/shared/prediction/prediction';
import { listClasses } from '#main/store/classes';
import { modelPath, removeModel, saveModel } from '#main/store/models';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { storedSetting } from '#main/store/settings';
import { listTargets } from '#main/store/targets';
import type { RecommendSettings, TrainingRequest } from '../settings';
import { trainingRequest } from '../settings';
import recommend from '../tasks/recommend';
import readReport from '../tasks/report';
import { type LabelledScene, trainPredictor } from '../train-predictor';

/** The run that was cancelled or killed, if the last one was. */
export const unfinishedTraining = storedSetting('unfinishedTraining', trainingRequest.nullable(), null);

/** Those of the scenes that have targets. */
export function labelledScenes(project: Project, sceneIds: number[]): LabelledScene[] {
  return sceneIds.flatMap((sceneId): LabelledScene[] => {
    const targets = listTargets(project, sceneId).map(({ className, outline }) => ({ className, outline }));
    if (targets.length === 0) return [];
    const { name, flight, site, source } = readScene(project, sceneId);
    return [
      {
        name,
        flight,
        site,
        input: { source, targets },
        remember: (inputs, compute) => remember(project, { sceneId, kind: 'context', inputs }, compute),
      },
    ];
  });
}

export function groupMembers(project: Project): GroupMembers {
  const members = new Map<string, string[]>();
  for (const { name, group, targetCount } of listClasses(project)) {
    if (group !== null && targetCount > 0) members.set(group, [...(members.get(group) ?? []), name]);
  }
  return Object.fromEntries(members);
}

/** The file is whole before the project lists it. */
async function addModel(
  project: Project,
  name: string,
  bytes: Uint8Array,
  report: TrainingReport,
): Promise<number> {
  const file = `${randomUUID()}.${MODEL_EXTENSION}`;
  await writeWholeFile(join(project.resultsFolder, file), bytes);
  return saveModel(project, name, file, report);
}

export async function trainInProject(
  project: Project,
  request: TrainingRequest,
  work: Work,
): Promise<TrainingReport> {
  const members = groupMembers(project);
  const run = {
    scenes: labelledScenes(project, request.sceneIds),
    groupsOf: (): GroupMembers => members,
    settings: request.settings,
    ranges: storedVisibility.read(project).ranges,
    resumeFolder: join(project.cacheFolder, 'training'),
  };
  unfinishedTraining.save(project, request);
  try {
    return await trainPredictor(
      run,
      work,
      async (file, report) => void (await addModel(project, request.name, file, report)),
    );
  } finally {
    if (!work.signal.aborted) unfinishedTraining.save(project, null);
  }
}

export async function importModel(project: Project, path: string, work: Work): Promise<number> {
  const report = await work.run(readReport, { model: path });
  return addModel(project, parse(path).name, await readFile(path), report);
}

export async function deleteModel(project: Project, id: number): Promise<void> {
  const path = modelPath(project, id);
  removeModel(project, id);
  await rm(path, { force: true });
}

export function modelReport(project: Project, id: number, work: Work): Promise<TrainingReport> {
  return work.run(readReport, { model: modelPath(project, id) });
}

export function recommendInScene(
  project: Project,
  sceneId: number,
  modelId: number,
  settings: RecommendSettings,
  work: Work,
): Promise<Recommendation> {
  const { name, source } = readScene(project, sceneId);
  const inputs = { name, source, ...settings, model: modelPath(project, modelId) };
  return remember(project, { sceneId, kind: 'recommendation', inputs }, () => work.run(recommend, inputs));
}
