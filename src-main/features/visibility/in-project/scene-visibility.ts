import type { BandRanges } from '#main/analysis/visibility/ranked-bands';
import { withProjectFormulas } from '#main/features/imagery/in-project/formulas';
import { remember } from '#main/project/remember';
import type { Work } from '#main/runtime/work';
import { describeIndices } from '#main/scenes/sources/indices';
import type { SourceDescription } from '#main/shared/raster';
import type { Scene } from '#main/shared/scene';
import type { Target, TargetShape } from '#main/shared/target';
import type { SceneVisibility } from '#main/shared/visibility/visibility';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { storedSetting } from '#main/store/settings';
import { listTargets } from '#main/store/targets';
import { visibilitySettings } from '../settings';
import { describeTviMap } from '../sources/tvi-map';
import measure from '../tasks/measure';
import findRanges from '../tasks/ranges';

export interface MeasuredScene {
  scene: Scene;
  targets: Target[];
  visibility: SceneVisibility;
}

export const storedVisibility = storedSetting('visibility', visibilitySettings, {});

/** Formulas are ranked with the indices. Otherwise they are left out, so that adding one measures nothing again. */
function rankedSource(project: Project, source: Scene['source']): Scene['source'] {
  return storedVisibility.read(project).indices ? withProjectFormulas(project, source) : source;
}

export function sceneRanges(project: Project, { id, source }: Scene, work: Work): Promise<BandRanges> {
  const inputs = { source: rankedSource(project, source), settings: storedVisibility.read(project) };
  return remember(project, { sceneId: id, kind: 'ranges', inputs }, () => work.run(findRanges, inputs));
}

/** A scene of the project with the TVI of its targets, measured now unless the stored values are current. */
export async function measureScene(project: Project, sceneId: number, work: Work): Promise<MeasuredScene> {
  const scene = readScene(project, sceneId);
  const targets = listTargets(project, sceneId);
  const shapes = targets.map(({ className, outline }): TargetShape => ({ className, outline }));
  const inputs = {
    scene: { source: rankedSource(project, scene.source), targets: shapes },
    ranges: await sceneRanges(project, scene, work),
  };
  const visibility = await remember(project, { sceneId, kind: 'visibility', inputs }, () =>
    work.run(measure, inputs),
  );
  return { scene, targets, visibility };
}

export function measureScenes(project: Project, sceneIds: number[], work: Work): Promise<MeasuredScene[]> {
  return work.map(sceneIds, (sceneId, subwork) => measureScene(project, sceneId, subwork));
}

/** A scene's TVI at every pixel, for a target `side` px across. */
export async function tviMapOf(
  project: Project,
  sceneId: number,
  side: number,
  work: Work,
): Promise<SourceDescription> {
  const scene = readScene(project, sceneId);
  const source = describeIndices(withProjectFormulas(project, scene.source));
  return describeTviMap({ source, ranges: await sceneRanges(project, scene, work), side });
}
