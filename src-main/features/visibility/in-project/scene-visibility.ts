import type { BandRanges } from '#main/analysis/visibility/ranked-bands';
import { remember } from '#main/project/remember';
import { withProjectFormulas } from '#main/project/scene-formulas';
import type { Work } from '#main/runtime/work';
import type { Scene } from '#main/shared/scene';
import type { Target, TargetShape } from '#main/shared/target';
import {
  DEFAULT_VISIBILITY,
  type SceneVisibility,
  type VisibilitySettings,
} from '#main/shared/visibility/visibility';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { readSetting } from '#main/store/settings';
import { listTargets } from '#main/store/targets';
import measure from '../tasks/measure';
import findRanges from '../tasks/ranges';

export interface MeasuredScene {
  scene: Scene;
  targets: Target[];
  visibility: SceneVisibility;
}

export function visibilitySettings(project: Project): VisibilitySettings {
  return readSetting(project, 'visibility', DEFAULT_VISIBILITY);
}

/** Formulas are ranked with the indices. Otherwise they are left out, so that adding one measures nothing again. */
function rankedSource(project: Project, source: Scene['source']): Scene['source'] {
  return visibilitySettings(project).indices ? withProjectFormulas(project, source) : source;
}

export function sceneRanges(project: Project, { id, source }: Scene, work: Work): Promise<BandRanges> {
  const inputs = { source: rankedSource(project, source), settings: visibilitySettings(project) };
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
