import { assembleAssets } from '#main/analysis/grading/assets';
import type { Work } from '#main/runtime/work';
import type { Asset, AssetView } from '#main/shared/grading/asset';
import type { TargetGrade } from '#main/shared/grading/grade';
import { objectNames } from '#main/store/objects';
import type { Project } from '#main/store/project';
import { listScenes } from '#main/store/scenes';
import { viewsOf } from '../asset-views';
import type { SceneGrades } from './scene-grades';
import { gradeScenes, pendingCount, storedGrades } from './scene-grades';

export function markedSceneIds(project: Project): number[] {
  return listScenes(project)
    .filter(({ targetCount }) => targetCount > 0)
    .map(({ id }) => id);
}

/** The assets in some scenes. A pending target is an ungraded view, so that no asset looks better for lacking it. */
export function assetsOf(project: Project, scenes: SceneGrades[], pendingReason: string): Asset[] {
  const links = objectNames(project);
  const views = scenes.flatMap(({ scene, entries }) => {
    const targets = entries.map(({ target }) => target);
    const reason = scene.withheld ?? pendingReason;
    const grades = entries.map(
      ({ target, graded }): TargetGrade =>
        graded ?? { className: target.className, pixels: 0, grade: null, reason, isPending: true },
    );
    return viewsOf(scene, targets, grades).map((view, at) => ({
      ...view,
      targetId: targets[at].id,
      linkedTo: links.get(targets[at].id) ?? null,
    }));
  });
  return assembleAssets(views);
}

export interface ShownAssets {
  /** With only their views in the scenes that were asked for. */
  assets: Asset[];
  /** Every scene that has a view of them, and how many targets there are still to be graded. */
  sceneIds: number[];
  pending: number;
}

/** The assets that some scenes show, as graded so far. All their views count, so that a filter changes no grade. */
export async function storedAssets(project: Project, shownIds: number[], work: Work): Promise<ShownAssets> {
  const scenes = await work.map(markedSceneIds(project), (id, subwork) => storedGrades(project, id, subwork));
  const shown = new Set(shownIds);
  const isShown = ({ sceneId }: AssetView): boolean => shown.has(sceneId);
  const assets = assetsOf(project, scenes, 'It has not been graded yet.').filter(({ views }) =>
    views.some(isShown),
  );
  const seenIn = new Set(assets.flatMap(({ views }) => views.map(({ sceneId }) => sceneId)));
  return {
    assets: assets.map((asset) => ({ ...asset, views: asset.views.filter(isShown) })),
    sceneIds: [...seenIn],
    pending: scenes.reduce(
      (sum, grades) => sum + (seenIn.has(grades.scene.id) ? pendingCount(grades) : 0),
      0,
    ),
  };
}

/** Grades what the assets in some scenes wait for. Returns how many targets have a grade. */
export async function gradeAssets(project: Project, shownIds: number[], work: Work): Promise<number> {
  const { sceneIds } = await storedAssets(project, shownIds, work.stage(0, 0));
  const scenes = await gradeScenes(project, sceneIds, work);
  return scenes.flatMap(({ entries }) => entries.filter(({ graded }) => graded)).length;
}
