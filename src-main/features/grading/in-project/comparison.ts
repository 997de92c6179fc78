import { comparePairings } from '#main/analysis/grading/comparison';
import { markedScene } from '#main/features/targets/in-project/marked-scene';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import type { Background, Comparison } from '#main/shared/grading/comparison';
import { InputError } from '#main/shared/input-error';
import { readClassMap } from '#main/store/class-maps';
import type { Project } from '#main/store/project';
import type { StoredSetting } from '#main/store/settings';
import { storedSetting } from '#main/store/settings';
import { backgroundList } from '../settings';
import pair, { type RegionInput } from '../tasks/pair';
import { gradeSettings } from './scene-grades';

export function storedBackgrounds(sceneId: number): StoredSetting<Background[]> {
  return storedSetting(`backgrounds ${sceneId}`, backgroundList, []);
}

function asRegion(project: Project, sceneId: number, { landClass, ...region }: Background): RegionInput {
  if (landClass === undefined) return region;
  const map = readClassMap(project, sceneId);
  const code = map?.summary.areas.find(({ name }) => name === landClass)?.code;
  if (!map?.isCurrent || code === undefined)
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
  const scene = markedScene(project, sceneId);
  const targets = scene.targets
    .map((target, index) => ({ ...target, name: `${index + 1}. ${target.className}` }))
    .filter(({ id }) => targetIds.includes(id));
  const backgrounds = storedBackgrounds(sceneId)
    .read(project)
    .map((ground) => asRegion(project, sceneId, ground));
  const pairings = await work.run(pair, { source: scene.source, targets, backgrounds });
  return comparePairings(pairings, gradeSettings(project).weights);
}
