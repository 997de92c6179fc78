import { existsSync, statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Folders } from '#main/formats/captures/folders';
import { rasterInput } from '#main/formats/content';
import type { SourceFile } from '#main/formats/file-set';
import { hasChanged } from '#main/formats/file-set';
import { isRasterFile } from '#main/formats/raster-file';
import { completeHashes, identify } from '#main/project/identify';
import type { Work } from '#main/runtime/work';
import { groupBy } from '#main/shared/group-by';
import { InputError } from '#main/shared/input-error';
import type { Scene } from '#main/shared/scene';
import { counted } from '#main/shared/wording';
import { noteSeen, readContent } from '#main/store/contents';
import type { Project } from '#main/store/project';
import type { SceneFile } from '#main/store/scenes';
import { listScenes, readScene, saveSceneFiles } from '#main/store/scenes';
import { sharedEnding } from './match-scenes';

const sizeOf = (stamp: string): number => Number.parseInt(stamp, 10);

/** The files at or below a place that are as large as one of those sought. */
async function filesLike(place: string, sought: SourceFile[], work: Work): Promise<string[]> {
  const folders = new Folders();
  const warnings: string[] = [];
  const root = statSync(place).isDirectory() ? place : dirname(place);
  const lists = await Promise.all((await folders.walk(root, warnings)).map((folder) => folders.list(folder)));
  work.warn(warnings);
  const sizes = new Set(sought.map(({ stamp }) => sizeOf(stamp)));
  // An overwritten file has left no size behind, so any may be it.
  const isLike = (path: string): boolean => sizes.has(Number.NaN) || sizes.has(statSync(path).size);
  return lists.flatMap(({ files }) => files.filter((path) => isRasterFile(path) && isLike(path)));
}

/** The path that ends most like a file's old one. */
function nearest(paths: string[], { path }: SourceFile): string | undefined {
  return paths.toSorted((a, b) => sharedEnding(b, path) - sharedEnding(a, path))[0];
}

/**
 * Finds, by their content, the files of every scene that has lost them, at or below one place. `sceneId` is the scene
 * that the analyst asked about. Returns how many scenes are whole again.
 */
export async function relinkScenes(
  project: Project,
  sceneId: number,
  place: string,
  work: Work,
): Promise<number> {
  const asked = readScene(project, sceneId);
  const isLost = (file: SourceFile): boolean => !existsSync(file.path) || hasChanged(file);
  const lost = listScenes(project)
    .map(({ id }) => readScene(project, id))
    .filter(({ files }) => files.some(isLost));
  if (lost.length === 0) return 0;
  const sought = lost.flatMap(({ files }) => files.filter(isLost));
  const paths = await filesLike(await realpath(place), sought, work);
  const contents = await identify(project, paths.map(rasterInput), work);
  const pathsByContent = groupBy(paths, (_, at) => contents[at]);

  /** A file of format 1 that moved before it was ever read is known only by its name and size, and only in this flight. */
  function byName(file: SceneFile & SourceFile, { flightId }: Scene): string | undefined {
    if (flightId !== asked.flightId || readContent(project, file.content)?.sampleHash !== null)
      return undefined;
    const path = nearest(
      paths.filter(
        (other) => sharedEnding(other, file.path) > 0 && statSync(other).size === sizeOf(file.stamp),
      ),
      file,
    );
    if (path) noteSeen(project, { ...rasterInput(path), content: file.content });
    return path;
  }

  const count = project.history.edit(
    { label: 'finding moved files', screen: 'visibility', sceneId },
    () =>
      lost.filter((scene) => {
        const places = scene.files.map((file) =>
          isLost(file)
            ? (nearest(pathsByContent.get(file.content) ?? [], file) ?? byName(file, scene))
            : file.path,
        );
        if (places.includes(undefined)) return false;
        saveSceneFiles(
          project,
          scene.id,
          scene.files.map((file, at) => ({ ...file, path: places[at] ?? file.path })),
        );
        return true;
      }).length,
  );
  if (count === 0)
    throw new InputError(
      `${place}: the files of ${asked.name} are not here. Choose the folder that its flight was moved to.`,
    );
  if (count < lost.length)
    work.warn([`The files of ${counted(lost.length - count, 'other scene')} are still missing.`]);
  await completeHashes(project, work.stage(1, 1));
  return count;
}
