import * as z from 'zod';
import { optimisedIndex } from '#main/analysis/prediction/model-file';
import { describeCalc } from '#main/features/imagery/sources/calc';
import type { Work } from '#main/runtime/work';
import { InputError } from '#main/shared/input-error';
import type { INDEX_NAMES } from '#main/shared/prediction/prediction';
import type { SourceDescription } from '#main/shared/raster';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { storedSetting } from '#main/store/settings';
import { optimiseIndex } from '../optimise-index';
import type { IndexSettings } from '../settings';
import { groupMembers, labelledScenes } from './models';

/** The newest for each target group. */
export const optimisedIndices = storedSetting('optimisedIndices', z.array(optimisedIndex), [], {
  label: 'optimising an index',
  screen: 'prediction',
});

export async function optimiseInProject(
  project: Project,
  sceneIds: number[],
  settings: IndexSettings,
  work: Work,
): Promise<void> {
  const members = groupMembers(project);
  const found = await optimiseIndex(
    { scenes: await labelledScenes(project, sceneIds, work), groupsOf: () => members, ...settings },
    work,
  );
  const others = optimisedIndices.read(project).filter(({ group }) => group !== found.group);
  optimisedIndices.save(project, [found, ...others]);
}

/** One of a group's optimised indices, as a band of a scene. */
export function indexIn(
  project: Project,
  sceneId: number,
  group: string,
  kind: keyof typeof INDEX_NAMES,
): SourceDescription {
  const found = optimisedIndices.read(project).find((index) => index.group === group);
  if (!found) throw new InputError(`No index has been optimised for group ${group}.`);
  return describeCalc(readScene(project, sceneId).source, {
    name: 'index',
    expression: found[kind].expression,
  });
}
