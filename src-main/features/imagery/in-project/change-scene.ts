import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type FileSet, stampOf } from '#main/formats/file-set';
import type { Work } from '#main/runtime/work';
import { mapFiles, pathsOf } from '#main/scenes/source-files';
import readInfo from '#main/scenes/tasks/info';
import { InputError } from '#main/shared/input-error';
import type { Project } from '#main/store/project';
import { moveScene, readScene, updateScene } from '#main/store/scenes';

/** Changes what is said of a scene's files. Nothing is saved unless the scene still opens, at the same size. */
export async function changeFiles(
  project: Project,
  id: number,
  change: (set: FileSet) => Partial<FileSet>,
  work: Work,
): Promise<void> {
  const scene = readScene(project, id);
  let { path } = scene;
  const source = mapFiles(scene.source, (files) => {
    const settings = { ...files.settings, ...change(files.settings) };
    path = settings.files[0].path;
    return { ...files, settings };
  });
  const info = await work.run(readInfo, source);
  if (info.width !== scene.info.width || info.height !== scene.info.height) {
    throw new InputError(
      `${path}: ${info.width} x ${info.height} px, but the scene is ${scene.info.width} x ${scene.info.height}.`,
    );
  }
  (path === pathsOf(scene.source)[0] ? updateScene : moveScene)(project, { id, path, source, info });
}

/** The files at their new place: a folder that holds them, or one of them. A lone file may have been renamed. */
export function relinked({ files }: FileSet, place: string): Pick<FileSet, 'files'> {
  const isFolder = statSync(place).isDirectory();
  return {
    files: files.map((file) => {
      const path =
        !isFolder && files.length === 1
          ? place
          : join(isFolder ? place : dirname(place), basename(file.path));
      if (!existsSync(path))
        throw new InputError(`${path}: no such file. Choose the folder that the scene was moved to.`);
      const stamp = stampOf(path);
      // A copy has another time, but never another size.
      if (Number.parseInt(stamp, 10) !== Number.parseInt(file.stamp, 10))
        throw new InputError(`${path}: not the same file as ${file.path}; their sizes differ.`);
      return { ...file, path, stamp };
    }),
  };
}
