import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import type { GroupMembers } from '#main/analysis/prediction/training-set';
import { markedScene, shapesOf } from '#main/features/targets/in-project/marked-scene';
import { storedVisibility } from '#main/features/visibility/in-project/scene-visibility';
import { writeWholeFile } from '#main/formats/write-whole';
import { ResultKind } from '#main/project/results';
import { soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import { isEqual } from '#main/shared/merge';
import type { Recommendation } from '#main/shared/prediction/prediction';
import { MODEL_EXTENSION, type TrainingReport } from '#main/shared/prediction/prediction';
import type { TrainingForm } from '#main/shared/prediction/training-settings';
import { listClasses } from '#main/store/classes';
import { modelPath, saveModel } from '#main/store/models';
import type { Project } from '#main/store/project';
import { bookmark } from '#main/store/settings';
import { listTargets } from '#main/store/views';
import type { RecommendSettings, TrainingRequest } from '../settings';
import { trainingRequest } from '../settings';
import recommend from '../tasks/recommend';
import readReport from '../tasks/report';
import type { PlacedSamples } from '../train-predictor';
import { type LabelledScene, trainPredictor } from '../train-predictor';

/** The run that was cancelled or killed, if the last one was. */
export const unfinishedTraining = bookmark('unfinishedTraining', trainingRequest.nullable(), null);

const sceneSamples = new ResultKind<PlacedSamples>('context', 1);
const recommendation = new ResultKind<Recommendation>('recommendation', 2);

/** Those of the scenes that have targets. One whose files have changed becomes a warning. */
export function labelledScenes(project: Project, sceneIds: number[], work: Work): Promise<LabelledScene[]> {
  const marked = sceneIds.filter((id) => listTargets(project, id).length > 0);
  return work.stage(0, 0).mapSound(marked, async (id, subwork): Promise<LabelledScene> => {
    const { name, flight, site, source, revision, ...scene } = await markedScene(project, id, subwork);
    const targets = shapesOf(scene.targets);
    return {
      name,
      flight,
      site,
      input: { source, targets },
      remember: (settings, compute) =>
        sceneSamples.remember(project, id, [revision, targets, settings], compute),
    };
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
export async function addModel(
  project: Project,
  name: string,
  bytes: Uint8Array,
  report: TrainingReport,
  asked?: TrainingForm,
): Promise<number> {
  const file = `${randomUUID()}.${MODEL_EXTENSION}`;
  await writeWholeFile(join(project.resultsFolder, file), bytes);
  return saveModel(project, name, file, report, asked);
}

export async function trainInProject(
  project: Project,
  request: TrainingRequest,
  work: Work,
): Promise<TrainingReport> {
  const members = groupMembers(project);
  const run = {
    groupsOf: (): GroupMembers => members,
    settings: request.settings,
    ranges: storedVisibility.read(project).ranges,
    resumeFolder: join(project.cacheFolder, 'training'),
  };
  const asked = { ...request.settings, flightIds: request.flightIds };
  const stopped = unfinishedTraining.read(project);
  unfinishedTraining.save(project, request);
  try {
    const report = await trainPredictor(
      { ...run, scenes: await labelledScenes(project, request.sceneIds, work) },
      work,
      async (file, report) => void (await addModel(project, request.name, file, report, asked)),
    );
    unfinishedTraining.save(project, null);
    return report;
  } catch (error) {
    // A run that fails leaves an earlier one to be resumed, unless it was that one.
    if (!work.signal.aborted) unfinishedTraining.save(project, isEqual(stopped, request) ? null : stopped);
    throw error;
  }
}

export function modelReport(project: Project, id: number, work: Work): Promise<TrainingReport> {
  return work.run(readReport, { model: modelPath(project, id) });
}

export async function recommendInScene(
  project: Project,
  sceneId: number,
  modelId: number,
  settings: RecommendSettings,
  work: Work,
): Promise<Recommendation> {
  const { name, source, revision } = await soundScene(project, sceneId, work);
  const model = modelPath(project, modelId);
  // A model's file is never rewritten, so its name stands for its content.
  return recommendation.remember(project, sceneId, [revision, name, settings, basename(model)], () =>
    work.run(recommend, { name, source, ...settings, model }),
  );
}
