import * as z from 'zod';
import { neighboursOf } from '#main/analysis/grading/batches';
import { fingerprint } from '#main/formats/fingerprint';
import { ResultKind } from '#main/project/results';
import { checkScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import { BUILT_IN_WEIGHTS, type GradeSettings, type TargetGrade } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import { boundsOf } from '#main/shared/outline';
import { DEFAULT_SEED } from '#main/shared/random';
import { type Scene, scaledRevision } from '#main/shared/scene';
import type { Target } from '#main/shared/target';
import type { Project } from '#main/store/project';
import { storedSetting } from '#main/store/settings';
import { listTargets } from '#main/store/views';
import { listWeightSets } from '#main/store/weight-sets';
import { gradeScene } from '../grade-scene';

/** Up to this many targets are graded while the screen waits; more are a job. */
const GRADED_AT_ONCE = 16;

interface Entry {
  target: Target;
  inputs: unknown;
  /** Undefined until it has been graded as it now stands. */
  graded: TargetGrade | undefined;
}

export interface SceneGrades {
  scene: Scene & { withheld: string | null };
  entries: Entry[];
}

export const chosenWeights = storedSetting('weightSet', z.string(), BUILT_IN_WEIGHTS.name, {
  label: 'the choice of weights',
  screen: 'grading',
});

export const targetGrade: ResultKind<TargetGrade> = new ResultKind<TargetGrade>('grade', 3);

export function gradeSettings(project: Project): GradeSettings {
  const name = chosenWeights.read(project);
  return {
    weights: listWeightSets(project).find((set) => set.name === name) ?? BUILT_IN_WEIGHTS,
    seed: DEFAULT_SEED,
  };
}

/** A scene's targets with their current grades. An edit makes stale only the grades near it. */
export async function storedGrades(project: Project, sceneId: number, work: Work): Promise<SceneGrades> {
  const scene = await checkScene(project, sceneId, work);
  const shared = fingerprint([scaledRevision(scene), gradeSettings(project)]);
  const targets = listTargets(project, sceneId);
  const prints = targets.map(({ outline }) => fingerprint(outline));
  const neighbours = neighboursOf(targets.map(({ outline }) => boundsOf(outline)));
  const entries = targets.map((target, at): Entry => {
    const inputs = [shared, prints[at], neighbours[at].map((other) => prints[other])];
    const stored = scene.withheld ? undefined : targetGrade.recall(project, target.id, inputs);
    return { target, inputs, graded: stored && { ...stored, className: target.className } };
  });
  return { scene, entries };
}

/** Those of a scene whose files have changed wait for its import, and not for grading. */
export function pendingCount({ scene, entries }: SceneGrades): number {
  return scene.withheld ? 0 : entries.filter(({ graded }) => !graded).length;
}

/** Grades what is pending, and stores it. */
async function completeGrades(project: Project, { scene, entries }: SceneGrades, work: Work): Promise<void> {
  if (scene.withheld) throw new InputError(scene.withheld);
  function onBatch(grades: Map<number, TargetGrade>): void {
    for (const [at, graded] of grades) entries[at].graded = graded;
    if (!project.db.open) return;
    project.history.housekeeping(() => {
      for (const [at, graded] of grades)
        targetGrade.keep(project, entries[at].target.id, entries[at].inputs, graded);
    });
  }
  const targets = entries.map(({ target }) => target);
  const only = [...entries.keys()].filter((at) => !entries[at].graded);
  await gradeScene(scene, targets, { settings: gradeSettings(project), only, onBatch }, work);
}

/** Grades every target of some scenes. A scene that cannot be read becomes a warning, and its targets stay pending. */
export async function gradeScenes(project: Project, sceneIds: number[], work: Work): Promise<SceneGrades[]> {
  const scenes = new Map<number, SceneGrades>();
  await work.mapSound(sceneIds, async (sceneId, subwork) => {
    const stored = await storedGrades(project, sceneId, subwork);
    scenes.set(sceneId, stored);
    await completeGrades(project, stored, subwork);
  });
  return sceneIds.flatMap((id) => scenes.get(id) ?? []);
}

/** A scene's grades for the screen. A few that are pending are graded first. */
export async function gradesOnScreen(
  project: Project,
  sceneId: number,
  work: Work,
): Promise<{ pending: number; targets: { id: number; graded: TargetGrade | null }[] }> {
  const grades = await storedGrades(project, sceneId, work);
  if (pendingCount(grades) <= GRADED_AT_ONCE) await completeGrades(project, grades, work);
  const targets = grades.entries.map(({ target, graded }) => ({ id: target.id, graded: graded ?? null }));
  return { pending: pendingCount(grades), targets };
}
