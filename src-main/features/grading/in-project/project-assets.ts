import { assembleAssets } from '#main/analysis/grading/assets';
import { ResultKind } from '#main/project/results';
import type { Work } from '#main/runtime/work';
import type { AssetView, SceneOverlap, ShownAssets } from '#main/shared/grading/asset';
import type { TargetGrade } from '#main/shared/grading/grade';
import { listViewMarks } from '#main/store/objects';
import type { Project } from '#main/store/project';
import { listScenes, readScene } from '#main/store/scenes';
import { viewsOf } from '../asset-views';
import { findOverlaps, type OverlapSearch, overlapSearches } from '../find-overlaps';
import type { SceneGrades } from './scene-grades';
import { gradeScenes, pendingCount, storedGrades } from './scene-grades';

const NOT_YET = 'It has not been graded yet.';

const sceneOverlaps = new ResultKind<SceneOverlap[]>('overlaps', 1);

export function markedSceneIds(project: Project): number[] {
  return listScenes(project)
    .filter(({ targetCount }) => targetCount > 0)
    .map(({ id }) => id);
}

/** The views in some scenes. A pending target is an ungraded view, so that no asset looks better for lacking it. */
export function projectViews(project: Project, scenes: SceneGrades[], pendingReason: string): AssetView[] {
  const marks = new Map(listViewMarks(project).map((view) => [view.id, view]));
  return scenes.flatMap(({ scene, entries }) => {
    const targets = entries.map(({ target }) => target);
    const reason = scene.withheld ?? pendingReason;
    const grades = entries.map(
      ({ target, graded }): TargetGrade =>
        graded ?? { className: target.className, pixels: 0, grade: null, reason, isPending: true },
    );
    return viewsOf(scene, targets, grades).flatMap((view, at) => {
      const marked = marks.get(targets[at].id);
      if (!marked) return [];
      const { id, sightingId, linkedTo, kind, isOwn, isImported } = marked;
      return [{ ...view, targetId: id, sightingId, linkedTo, kind, isOwn, isImported }];
    });
  });
}

/** The searches that some views need, each with the inputs of its result. */
function searchesOf(scenes: SceneGrades[], views: AssetView[]): (OverlapSearch & { inputs: unknown })[] {
  const revisions = new Map(scenes.map(({ scene }) => [scene.id, scene.withheld ?? scene.revision]));
  return overlapSearches(views).map((search) => ({
    ...search,
    inputs: [search.sceneId, ...search.partnerIds].map((id) => [id, revisions.get(id)]),
  }));
}

/** Matches the pictures that have not been matched, and gives every overlap. */
export async function completeOverlaps(
  project: Project,
  scenes: SceneGrades[],
  views: AssetView[],
  work: Work,
): Promise<SceneOverlap[]> {
  const found = await work.map(searchesOf(scenes, views), (search, subwork) =>
    sceneOverlaps.remember(project, search.sceneId, search.inputs, () =>
      findOverlaps(search, (id) => readScene(project, id).source, subwork),
    ),
  );
  return found.flat();
}

function allStoredGrades(project: Project, work: Work): Promise<SceneGrades[]> {
  return work.map(markedSceneIds(project), (id, subwork) => storedGrades(project, id, subwork));
}

/** The assets that some scenes show, as graded and linked so far. */
export async function storedAssets(project: Project, shownIds: number[], work: Work): Promise<ShownAssets> {
  const scenes = await allStoredGrades(project, work);
  const views = projectViews(project, scenes, NOT_YET);
  const stored = searchesOf(scenes, views).map(({ sceneId, inputs }) =>
    sceneOverlaps.recall(project, sceneId, inputs),
  );
  const shown = new Set(shownIds);
  const assets = assembleAssets(
    views,
    stored.flatMap((overlaps) => overlaps ?? []),
  ).filter((asset) => asset.views.some(({ sceneId }) => shown.has(sceneId)));
  const seenIn = new Set(assets.flatMap((asset) => asset.views.map(({ sceneId }) => sceneId)));
  return {
    assets,
    sceneIds: [...seenIn],
    pending: scenes.reduce(
      (sum, grades) => sum + (seenIn.has(grades.scene.id) ? pendingCount(grades) : 0),
      0,
    ),
    unmatched: stored.filter((overlaps) => !overlaps).length,
  };
}

/** Links and grades what the assets in some scenes wait for. Returns how many targets have a grade. */
export async function gradeAssets(project: Project, shownIds: number[], work: Work): Promise<number> {
  const all = await allStoredGrades(project, work.stage(0, 0));
  await completeOverlaps(project, all, projectViews(project, all, NOT_YET), work.stage(0, 0.3));
  const { sceneIds } = await storedAssets(project, shownIds, work.stage(0.3, 0.3));
  const scenes = await gradeScenes(project, sceneIds, work.stage(0.3, 1));
  return scenes.flatMap(({ entries }) => entries.filter(({ graded }) => graded)).length;
}
