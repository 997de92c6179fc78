import { comparePairings } from '#main/analysis/grading/comparison';
import { currentClassMap } from '#main/features/classification/in-project/class-maps';
import { markedScene } from '#main/features/targets/in-project/marked-scene';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import type { Background, Comparison } from '#main/shared/grading/comparison';
import { InputError } from '#main/shared/input-error';
import type { Scene } from '#main/shared/scene';
import type { Project } from '#main/store/project';
import pair, { type RegionInput } from '../tasks/pair';
import { storedBackgrounds } from './backgrounds';
import { gradeSettings } from './scene-grades';

function asRegion(project: Project, scene: Scene, { landClass, ...region }: Background): RegionInput {
  if (landClass === undefined) return region;
  const map = currentClassMap(project, scene);
  const code = map?.summary.areas.find(({ name }) => name === landClass)?.code;
  if (!map || code === undefined)
    throw new InputError(
      `The scene’s class map no longer has ${landClass}. Classify it again, or remove that background.`,
    );
  return { ...region, within: { classMap: describeFile(map.path), code } };
}

/** Ranks some of a scene's targets against its backgrounds. */
export async function compareTargets(
  project: Project,
  sceneId: number,
  targetIds: number[],
  work: Work,
): Promise<Comparison> {
  const scene = await markedScene(project, sceneId, work);
  const targets = scene.targets
    .map((target, index) => ({ ...target, name: `${index + 1}. ${target.className}` }))
    .filter(({ id }) => targetIds.includes(id));
  const backgrounds = storedBackgrounds(sceneId)
    .read(project)
    .map((ground) => asRegion(project, scene, ground));
  const settings = gradeSettings(project);
  const pairings = await work.run(pair, { source: scene.source, targets, backgrounds, settings });
  return comparePairings(pairings, settings.weights);
}
