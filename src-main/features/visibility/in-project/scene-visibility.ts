import type { BandRanges } from '#main/analysis/visibility/ranked-bands';
import { storedFormulas, withProjectFormulas } from '#main/features/imagery/in-project/formulas';
import { markedScene, shapesOf } from '#main/features/targets/in-project/marked-scene';
import { ResultKind } from '#main/project/results';
import { soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import { describeFormulas } from '#main/scenes/sources/formulas';
import { describeIndices } from '#main/scenes/sources/indices';
import type { Formula } from '#main/shared/imagery/formula';
import type { SourceDescription } from '#main/shared/raster';
import type { Scene } from '#main/shared/scene';
import type { Target } from '#main/shared/target';
import type { SceneVisibility } from '#main/shared/visibility/visibility';
import type { Project } from '#main/store/project';
import { storedSetting } from '#main/store/settings';
import { visibilitySettings } from '../settings';
import { describeTviMap } from '../sources/tvi-map';
import measure from '../tasks/measure';
import findRanges from '../tasks/ranges';

export interface MeasuredScene {
  scene: Scene;
  targets: Target[];
  visibility: SceneVisibility;
}

export const storedVisibility = storedSetting(
  'visibility',
  visibilitySettings,
  {},
  { label: 'the ranking settings', screen: 'visibility' },
);

const bandRanges = new ResultKind<BandRanges>('ranges', 1);
const targetVisibility = new ResultKind<SceneVisibility>('visibility', 1);

/** Formulas are ranked with the indices. Otherwise they are left out, so that adding one measures nothing again. */
function rankedFormulas(project: Project): Formula[] {
  return storedVisibility.read(project).indices ? storedFormulas.read(project) : [];
}

/** A scene with all the bands that are ranked. */
export function rankedSource(project: Project, { source }: Pick<Scene, 'source'>): SourceDescription {
  return describeFormulas(source, rankedFormulas(project));
}

/** All that TVI depends on besides a scene and its targets. */
export function rankingInputs(project: Project): unknown {
  return [storedVisibility.read(project), rankedFormulas(project)];
}

export function sceneRanges(project: Project, scene: Scene, work: Work): Promise<BandRanges> {
  const request = {
    source: rankedSource(project, scene),
    settings: storedVisibility.read(project),
  };
  return bandRanges.remember(project, scene.id, [scene.revision, rankingInputs(project)], () =>
    work.run(findRanges, request),
  );
}

/** A scene of the project with the TVI of its targets, measured now unless the stored values are current. */
export async function measureScene(project: Project, sceneId: number, work: Work): Promise<MeasuredScene> {
  const { targets, ...scene } = await markedScene(project, sceneId, work);
  const formulas = rankedFormulas(project);
  const ranges = await sceneRanges(project, scene, work);
  const shapes = shapesOf(targets);
  const visibility = await targetVisibility.remember(
    project,
    sceneId,
    [scene.revision, formulas, shapes, ranges],
    () =>
      work.run(measure, {
        scene: { source: rankedSource(project, scene), targets: shapes },
        ranges,
      }),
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
  const scene = await soundScene(project, sceneId, work);
  const source = describeIndices(withProjectFormulas(project, scene.source));
  return describeTviMap({ source, ranges: await sceneRanges(project, scene, work), side });
}
