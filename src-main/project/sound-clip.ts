import { existsSync } from 'node:fs';
import { clipInput } from '#main/formats/content';
import type { Work } from '#main/runtime/work';
import { InputError } from '#main/shared/input-error';
import type { StoredClip } from '#main/store/clips';
import { findClip } from '#main/store/clips';
import type { Project } from '#main/store/project';
import { identify } from './identify';

/** Whether a clip's file holds other frames than were read. One that is away has not changed. */
export async function hasClipChanged(
  project: Project,
  { path, stamp, content }: StoredClip,
  work: Work,
): Promise<boolean> {
  if (!existsSync(path)) return false;
  const input = await clipInput(path);
  return input.stamp !== stamp && (await identify(project, [input], work.stage(0, 0)))[0] !== content;
}

/** As `soundScene`, for a clip. */
export async function soundClip(project: Project, id: number, work: Work): Promise<StoredClip> {
  const clip = findClip(project, id);
  if (await hasClipChanged(project, clip, work))
    throw new InputError(`${clip.path} has changed. Detect in it again.`);
  return findClip(project, id);
}
