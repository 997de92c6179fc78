import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { rasterInput } from '#main/formats/content';
import type { SourceFile } from '#main/formats/file-set';
import { changedMessage, hasChanged, sizeOf, stampOf } from '#main/formats/file-set';
import type { Work } from '#main/runtime/work';
import readInfo from '#main/scenes/tasks/info';
import { InputError } from '#main/shared/input-error';
import { readContent } from '#main/store/contents';
import type { Project } from '#main/store/project';
import type { StoredScene } from '#main/store/scenes';
import { readScene, saveScenePixels } from '#main/store/scenes';
import { identify } from './identify';

function isTouched(file: SourceFile): boolean {
  const sidecars = Object.entries(file.sidecars ?? {}).map(([name, stamp]) => ({
    path: join(dirname(file.path), name),
    stamp,
    role: null,
  }));
  return hasChanged(file) || sidecars.some((sidecar) => !existsSync(sidecar.path) || hasChanged(sidecar));
}

/** Reports repeat a scene's reason, so it names no more of a path than tells the file from others. */
const shortPath = (path: string): string => join(basename(dirname(path)), basename(path));

/** Format 1 noted only a file's size and time. If just the time is new, only the analyst can tell a copy from a change. */
export function mayBeCopy(project: Project, file: StoredScene['files'][number]): boolean {
  return (
    hasChanged(file) &&
    sizeOf(stampOf(file.path)) === sizeOf(file.stamp) &&
    readContent(project, file.content)?.sampleHash === null
  );
}

/**
 * A scene as its files stand now, with the reason why its results are withheld, if one holds other pixels than were
 * imported. A file that was only copied back or touched is as good as before. One that is away keeps its results.
 * Looking for new sidecars is too slow for a pass over every scene, and is done only if `isThorough`.
 */
export async function checkScene(
  project: Project,
  id: number,
  work: Work,
  isThorough: boolean = false,
): Promise<StoredScene & { withheld: string | null }> {
  const before = readScene(project, id);
  const touched = before.files.filter((file) => existsSync(file.path) && (isThorough || isTouched(file)));
  if (touched.length === 0) return { ...before, withheld: null };
  // Identifying such a file would note it as new, and forget the size that it may be found by.
  const doubtful = touched.find((file) => mayBeCopy(project, file));
  if (doubtful)
    return {
      ...before,
      withheld: `${shortPath(doubtful.path)}: the file has another time than at its import. If it was only copied, choose Find its files. If it has changed, import it again.`,
    };
  const contents = await identify(
    project,
    touched.map(({ path }) => rasterInput(path)),
    work.stage(0, 0),
  );
  const changed = touched.find(({ content }, at) => content !== contents[at]);
  if (changed) return { ...before, withheld: changedMessage(shortPath(changed.path)) };
  if (!before.files.every(({ path }) => existsSync(path)))
    return { ...readScene(project, id), withheld: null };
  // A sidecar may have given it another place, or its bands other names.
  const info = await work.stage(0, 0).run(readInfo, readScene(project, id).source);
  project.history.housekeeping(() => saveScenePixels(project, id, { ...readScene(project, id), info }));
  return { ...readScene(project, id), withheld: null };
}

/** The scene that every analysis starts from. It refuses one whose files have changed. */
export async function soundScene(project: Project, id: number, work: Work): Promise<StoredScene> {
  const { withheld, ...scene } = await checkScene(project, id, work);
  if (withheld) throw new InputError(withheld);
  return scene;
}
