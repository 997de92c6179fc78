import { existsSync, statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, win32 } from 'node:path';
import { Folders } from '#main/formats/captures/folders';
import { rasterInput, rasterInputs } from '#main/formats/content';
import type { SourceFile } from '#main/formats/file-set';
import { hasChanged, sizeOf } from '#main/formats/file-set';
import { isRasterFile, peekInfo } from '#main/formats/raster-file';
import { completeHashes, identify } from '#main/project/identify';
import { mayBeCopy } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import { groupBy } from '#main/shared/group-by';
import { InputError } from '#main/shared/input-error';
import { counted } from '#main/shared/wording';
import { noteSeen, readContent } from '#main/store/contents';
import type { Project } from '#main/store/project';
import type { StoredScene } from '#main/store/scenes';
import { listScenes, readScene, saveSceneFiles } from '#main/store/scenes';
import { nearestPath } from './match-scenes';

const isLost = (file: SourceFile): boolean => !existsSync(file.path) || hasChanged(file);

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

/** Files of format 1 that were moved or copied before they were ever read, by their old paths. Cards share names and sizes, but not times. */
async function findByName(
  project: Project,
  scenes: StoredScene[],
  paths: string[],
): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const byName = groupBy(paths, (path) => basename(path));
  for (const { files, info } of scenes) {
    const unread = files.filter(
      (file) => isLost(file) && readContent(project, file.content)?.sampleHash === null,
    );
    const places = unread.flatMap((file) => {
      const alike = byName
        .get(win32.basename(file.path))
        ?.filter((path) => statSync(path).size === sizeOf(file.stamp))
        .filter((path) => path === file.path || !existsSync(file.path));
      return nearestPath(alike ?? [], file) ?? [];
    });
    if (places.length === 0 || places.length < unread.length) continue;
    const takenAt = info.camera?.capturedAt;
    if (takenAt && (await peekInfo(places[0]))?.camera?.capturedAt?.slice(0, 19) !== takenAt.slice(0, 19))
      continue;
    for (const [at, { path, content }] of unread.entries()) {
      project.history.housekeeping(() => noteSeen(project, { ...rasterInput(places[at]), content }));
      found.set(path, places[at]);
    }
  }
  return found;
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
  const lost = listScenes(project)
    .map(({ id }) => readScene(project, id))
    .filter(({ files }) => files.some(isLost));
  if (lost.length === 0) return 0;
  const sought = lost.flatMap(({ files }) => files.filter(isLost));
  const paths = await filesLike(await realpath(place), sought, work);
  const contents = await identify(project, rasterInputs(paths), work);
  const pathsByContent = groupBy(paths, (_, at) => contents[at]);

  // Files that are still in their places cannot be another card's, so one answer serves every flight.
  const isCopy = ({ files }: StoredScene): boolean => files.some((file) => mayBeCopy(project, file));
  const vouchedFor = lost.filter((scene) =>
    isCopy(scene) ? isCopy(asked) : scene.flightId === asked.flightId,
  );
  const named = await findByName(project, vouchedFor, paths);
  if (named.size)
    work.warn([
      'Some files were moved or copied before Bandsight could note what they hold. They were matched by name, size and capture time.',
    ]);

  const count = project.history.edit(
    { label: 'finding moved files', screen: 'visibility', sceneId },
    () =>
      lost.filter((scene) => {
        const places = scene.files.map((file) =>
          isLost(file)
            ? (nearestPath(pathsByContent.get(file.content) ?? [], file) ?? named.get(file.path))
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
