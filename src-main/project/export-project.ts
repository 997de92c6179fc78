import { existsSync, readdirSync, statSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse, relative, sep } from 'node:path';
import { hasChanged } from '#main/formats/file-set';
import { RASTER_SIDECAR } from '#main/formats/sidecars';
import { describeClip } from '#main/formats/video/read-clip';
import type { Work } from '#main/runtime/work';
import { filesOf } from '#main/scenes/source-files';
import { InputError } from '#main/shared/input-error';
import { listClips } from '#main/store/clips';
import { DATABASE_FILE, isProject, openProject, type Project } from '#main/store/project';
import { listScenes, readScene } from '#main/store/scenes';
import { refuseProjectFile } from './project-files';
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
  for (const { id, name } of listScenes(project)) {
    const files = filesOf(readScene(project, id).source).flatMap(({ settings }) => settings.files);
    if (files.every((file) => existsSync(file.path) && !hasChanged(file)))
      paths.push(...files.map(({ path }) => path));
    else work.warn([`${name}: its imagery has moved or changed, and was left out.`]);
  }
  for (const { path, stamp } of listClips(project)) {
    if (existsSync(path) && (await describeClip(path)).stamp === stamp) paths.push(path);
    else work.warn([`${path}: moved or changed, and left out.`]);
  }
  return paths;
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
    for (const file of [base, ...folder.sidecars.filter((other) => other.startsWith(`${name}.`))])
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
  const inputs = await soundInputs(project, work);
  const places = placeImagery(withImagery ? inputs : []);
  const results = filesUnder(project.resultsFolder);
  refuseProjectFile(project, path);
  const staging = await mkdtemp(join(tmpdir(), 'bandsight-'));
  try {
    await project.db.backup(join(staging, DATABASE_FILE));
    await writeFile(join(staging, MANIFEST_FILE), JSON.stringify(Object.fromEntries(places)));
    const under =
      (root: string, prefix: string) =>
      (file: string): [string, string] => [prefix + relative(root, file).replaceAll(sep, '/'), file];
    const files = [
      ...filesUnder(staging).map(under(staging, '')),
      ...results.map(under(project.folder, '')),
      ...[...places].flatMap(([from, place]) =>
        statSync(from).isDirectory()
          ? filesUnder(from).map(under(from, `${place}/`))
          : [[place, from] as [string, string]],
      ),
    ];
    await work.run(pack, { path, files });
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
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
