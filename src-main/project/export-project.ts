import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse, relative, sep } from 'node:path';
import type { ArchiveEntry } from '#main/formats/archive';
import { isWithin } from '#main/formats/paths';
import { RASTER_SIDECAR } from '#main/formats/sidecars';
import { openCopy } from '#main/formats/sqlite';
import { removePartials } from '#main/formats/write-whole';
import type { Work } from '#main/runtime/work';
import { clauseOf, InputError, userMessage } from '#main/shared/input-error';
import { DATABASE_FILE } from '#main/shared/project-naming';
import { listClips } from '#main/store/clips';
import { replaceStoredPath, storedPaths } from '#main/store/contents';
import { checkContents } from '#main/store/damage';
import { isProject, openProject, type Project } from '#main/store/project';
import { purgeRemoved, usedResultFiles } from '#main/store/purge';
import { listScenes } from '#main/store/scenes';
import { fullPath } from '#main/store/stored-path';
import { refuseProjectFile } from './project-files';
import { hasClipChanged } from './sound-clip';
import { checkScene } from './sound-scene';
import pack from './tasks/pack';

/** Says where in the archive each path of the exporting station went. */
export const MANIFEST_FILE = 'imagery.json';

function filesUnder(folder: string): string[] {
  return (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter(({ name }) => !name.startsWith('.'))
    .flatMap((entry) =>
      entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name),
    );
}

/** The project's imagery and clips that are still as they were imported. Each of the others gets a warning. */
async function soundInputs(project: Project, work: Work): Promise<string[]> {
  const paths: string[] = [];
  for (const { id } of listScenes(project)) {
    const { name, files, withheld } = await checkScene(project, id, work);
    if (!withheld && files.every(({ path }) => existsSync(path)))
      paths.push(...files.map(({ path }) => path));
    else work.warn([`${name}: its imagery has moved or changed, and was left out.`]);
  }
  for (const clip of listClips(project)) {
    if (existsSync(clip.path) && !(await hasClipChanged(project, clip, work))) paths.push(clip.path);
    else work.warn([`${clip.path}: moved or changed, and left out.`]);
  }
  return paths;
}

function checkWhole({ db, folder }: Project): void {
  try {
    checkContents(db);
  } catch (error) {
    if (userMessage(error) === null) throw error;
    throw new InputError(`${folder}: nothing was exported, because ${clauseOf(error)}.`);
  }
}

/**
 * A copy of the database for another station, and the result files that it uses. The copy is made in memory, so that
 * a kill leaves none of it in a temporary folder.
 */
function snapshotOf(project: Project): { database: Uint8Array; results: string[] } {
  const db = openCopy(project.db.serialize());
  try {
    purgeRemoved(db);
    const used = usedResultFiles(db).map((start) => join(project.resultsFolder, start));
    for (const stored of storedPaths(db)) replaceStoredPath(db, stored, fullPath(project, stored));
    const results = filesUnder(project.resultsFolder).filter((file) =>
      used.some((start) => file.startsWith(start)),
    );
    return { database: db.serialize(), results };
  } finally {
    db.close();
  }
}

/** Names in the archive for these files and folders, and for the sidecars beside them. */
function placeImagery(paths: string[]): Map<string, string> {
  const places = new Map<string, string>();
  const folders = new Map<string, { place: string; sidecars: string[] }>();
  for (const path of paths) {
    const { dir, base, name } = parse(path);
    const folder = folders.get(dir) ?? {
      place: `imagery/${folders.size + 1}`,
      sidecars: readdirSync(dir).filter((other) => RASTER_SIDECAR.test(other)),
    };
    folders.set(dir, folder);
    for (const file of [
      base,
      ...folder.sidecars.filter((other) => other.toLowerCase().startsWith(`${name.toLowerCase()}.`)),
    ])
      places.set(join(dir, file), `${folder.place}/${file}`);
  }
  return places;
}

/** Writes a project as one ZIP: a snapshot of its database, its results and, if asked, its imagery. */
export async function exportProject(
  project: Project,
  path: string,
  withImagery: boolean,
  work: Work,
): Promise<void> {
  checkWhole(project);
  const inputs = await soundInputs(project, work);
  // A simulated scene exists only among the results, so it always goes along.
  const places = placeImagery(
    inputs.filter((input) => withImagery || isWithin(project.resultsFolder, input)),
  );
  refuseProjectFile(project, path);
  const under =
    (root: string, prefix: string) =>
    (file: string): ArchiveEntry => [prefix + relative(root, file).replaceAll(sep, '/'), file];
  const { database, results } = snapshotOf(project);
  const files: ArchiveEntry[] = [
    [MANIFEST_FILE, Buffer.from(JSON.stringify(Object.fromEntries(places)))],
    [DATABASE_FILE, database],
    ...results.map(under(project.folder, '')),
    ...[...places].flatMap(([from, place]): ArchiveEntry[] =>
      statSync(from).isDirectory() ? filesUnder(from).map(under(from, `${place}/`)) : [[place, from]],
    ),
  ];
  await removePartials(path);
  await work.run(pack, { path, files });
}

/** The same for a project that is not open. */
export async function exportFolder(
  folder: string,
  path: string,
  withImagery: boolean,
  work: Work,
): Promise<void> {
  if (!isProject(folder)) throw new InputError(`${folder}: not a Bandsight project.`);
  const project = openProject(folder);
  await exportProject(project, path, withImagery, work).finally(() => project.db.close());
}
