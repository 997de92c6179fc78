import { dirname, join, parse } from 'node:path';
import type { Work } from '#main/runtime/work';
import chips from '#main/scenes/tasks/chips';
import { type Chips, withContext } from '#main/shared/chips';
import type { OtherLens } from '#main/shared/detection/objects';
import { InputError } from '#main/shared/input-error';
import { boundsOf, centreOf } from '#main/shared/outline';
import type { Outline } from '#main/shared/target';
import type { Project } from '#main/store/project';
import { readScene, type StoredScene } from '#main/store/scenes';
import { findView } from '#main/store/views';
import otherLens from '../tasks/other-lens';

const ZOOM_LENS = /_Z(OOM)?$/i;

export function readView(project: Project, id: number): { scene: StoredScene; outline: Outline } {
  const view = findView(project, id);
  if (!view) throw new InputError('A later search has replaced that object.');
  return { scene: readScene(project, view.sceneId), outline: view.outline };
}

/** A view in every band, with its outline. */
export async function chipsOfView(
  project: Project,
  id: number,
  work: Work,
): Promise<Chips & { outline: Outline }> {
  const { scene, outline } = readView(project, id);
  const bounds = withContext(boundsOf(outline), scene.info.gsd);
  return { ...(await work.run(chips, { source: scene.source, bounds, mayBeInfrared: true })), outline };
}

/** The colour picture of a view's shot, where another lens took one. A zoom lens may not see the view at all. */
export async function colourBeside(project: Project, id: number, work: Work): Promise<OtherLens | null> {
  const { scene, outline } = readView(project, id);
  const { beside } = scene.preparation;
  const name = beside.find((file) => !ZOOM_LENS.test(parse(file).name)) ?? beside[0];
  if (!name) return null;
  const { width, height } = scene.info;
  return work.run(otherLens, {
    own: { path: scene.path, width, height },
    pixel: centreOf(outline),
    path: join(dirname(scene.path), name),
  });
}
