import * as z from 'zod';
import { assembleAssets } from '#main/analysis/grading/assets';
import { fingerprint } from '#main/formats/fingerprint';
import type { Work } from '#main/runtime/work';
import type { Asset } from '#main/shared/grading/asset';
import { type GradeSettings, PAPER_WEIGHTS, type TargetGrade } from '#main/shared/grading/grade';
import { boundsOf } from '#main/shared/outline';
import { DEFAULT_SEED } from '#main/shared/random';
import type { Scene } from '#main/shared/scene';
import type { Target } from '#main/shared/target';
import { areaOf, growWindow, intersect } from '#main/shared/window';
import { readAssetLinks } from '#main/store/assets';
import { atomically, type Project } from '#main/store/project';
import { type ResultKey, readResult, saveResult } from '#main/store/results';
import { readScene } from '#main/store/scenes';
import { storedSetting } from '#main/store/settings';
import { listTargets } from '#main/store/targets';
import { listWeightSets } from '#main/store/weight-sets';
import { viewsOf } from '../asset-views';
import grade from '../tasks/grade';

/** No grade looks at targets further away than this, px, plus twice the target's own size. */
const NEIGHBOURHOOD = 1024;
const TARGETS_PER_TASK = 24;
/** Up to this many targets are graded while the screen waits; more are a job. */
const GRADED_AT_ONCE = 16;

interface Entry {
  target: Target;
  /** Itself among them. */
  neighbours: Target[];
  key: ResultKey;
  /** Undefined until it has been graded as it now stands. */
  graded: TargetGrade | undefined;
}

export interface SceneGrades {
  scene: Scene;
  entries: Entry[];
}

export const chosenWeights = storedSetting('weightSet', z.string(), PAPER_WEIGHTS.name);

export function gradeSettings(project: Project): GradeSettings {
  const name = chosenWeights.read(project);
  return {
    weights: listWeightSets(project).find((set) => set.name === name) ?? PAPER_WEIGHTS,
    seed: DEFAULT_SEED,
  };
}

/** A scene's targets with their current grades. An edit makes stale only the grades near it. */
export function storedGrades(project: Project, sceneId: number): SceneGrades {
  const scene = readScene(project, sceneId);
  const shared = fingerprint([scene.source, gradeSettings(project)]);
  const marked = listTargets(project, sceneId).map((target) => ({
    target,
    bounds: boundsOf(target.outline),
    print: fingerprint(target.outline),
  }));
  const entries = marked.map(({ target, bounds, print }): Entry => {
    const around = growWindow(bounds, NEIGHBOURHOOD + 2 * Math.max(bounds.width, bounds.height));
    const near = marked.filter(
      (other) => other.target === target || areaOf(intersect(other.bounds, around)) > 0,
    );
    const key = {
      sceneId,
      kind: `grade ${target.id}`,
      inputs: fingerprint([shared, print, near.map((other) => other.print)]),
    };
    const stored = readResult<TargetGrade>(project, key);
    return {
      target,
      key,
      neighbours: near.map((other) => other.target),
      graded: stored && { ...stored, className: target.className },
    };
  });
  return { scene, entries };
}

export function pendingCount({ entries }: SceneGrades): number {
  return entries.filter(({ graded }) => !graded).length;
}

/** Grades what is pending, and stores it. */
export async function completeGrades(
  project: Project,
  { scene, entries }: SceneGrades,
  work: Work,
): Promise<void> {
  const pending = entries.filter(({ graded }) => !graded);
  const settings = gradeSettings(project);
  const batches = Array.from({ length: Math.ceil(pending.length / TARGETS_PER_TASK) }, (_, at) =>
    pending.slice(at * TARGETS_PER_TASK, (at + 1) * TARGETS_PER_TASK),
  );
  await work.map(batches, async (batch, subwork) => {
    const targets = [...new Set(batch.flatMap(({ neighbours }) => neighbours))];
    const only = batch.map(({ target }) => targets.indexOf(target));
    const { grades } = await subwork.run(grade, { scene: { source: scene.source, targets }, settings, only });
    for (const [at, entry] of batch.entries()) entry.graded = grades[at];
    if (!project.db.open || project.db.readonly) return;
    atomically(project, () => {
      for (const { key, graded } of batch) saveResult(project, key, graded);
    });
  });
}

/** Grades every target of some scenes. A scene that cannot be read becomes a warning, and its targets stay pending. */
export async function gradeScenes(project: Project, sceneIds: number[], work: Work): Promise<SceneGrades[]> {
  const scenes: SceneGrades[] = [];
  await work.mapSound(sceneIds, (sceneId, subwork) => {
    const stored = storedGrades(project, sceneId);
    scenes.push(stored);
    return completeGrades(project, stored, subwork);
  });
  return scenes;
}

/** The assets in some scenes. A pending target is an ungraded view, so that no asset looks better for lacking it. */
export function assetsOf(project: Project, scenes: SceneGrades[], pendingReason: string): Asset[] {
  const links = readAssetLinks(project);
  const views = scenes.flatMap(({ scene, entries }) => {
    const targets = entries.map(({ target }) => target);
    const grades = entries.map(
      ({ target, graded }): TargetGrade =>
        graded ?? { className: target.className, pixels: 0, grade: null, reason: pendingReason },
    );
    return viewsOf(scene, targets, grades).map((view, at) => ({
      ...view,
      targetId: targets[at].id,
      linkedTo: links.get(targets[at].id) ?? null,
    }));
  });
  return assembleAssets(views);
}

/** A scene's grades for the screen. A few that are pending are graded first. */
export async function gradesOnScreen(
  project: Project,
  sceneId: number,
  work: Work,
): Promise<{ pending: number; targets: { id: number; graded: TargetGrade | null }[] }> {
  const grades = storedGrades(project, sceneId);
  if (pendingCount(grades) <= GRADED_AT_ONCE) await completeGrades(project, grades, work);
  const targets = grades.entries.map(({ target, graded }) => ({ id: target.id, graded: graded ?? null }));
  return { pending: pendingCount(grades), targets };
}

/** The assets in some scenes as they have been graded so far. */
export function storedAssets(project: Project, sceneIds: number[]): { pending: number; assets: Asset[] } {
  const scenes = sceneIds.map((id) => storedGrades(project, id));
  return {
    pending: scenes.reduce((sum, scene) => sum + pendingCount(scene), 0),
    assets: assetsOf(project, scenes, 'It has not been graded yet.'),
  };
}
