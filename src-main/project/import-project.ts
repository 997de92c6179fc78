import { readFile, rm } from 'node:fs/promises';
import { join, resolve, win32 } from 'node:path';
import * as z from 'zod';
import { clipInput, rasterInput } from '#main/formats/content';
import { refuseFilledFolder, writeWholeFolder } from '#main/formats/write-whole';
import type { Work } from '#main/runtime/work';
import { clauseOf, InputError } from '#main/shared/input-error';
import { listAllClips } from '#main/store/clips';
import type { SeenFile } from '#main/store/contents';
import {
  noteSeen,
  replaceClassifierPaths,
  replaceStoredPath,
  seenAt,
  seenOrStoredPaths,
  storedPaths,
} from '#main/store/contents';
import { checkContents } from '#main/store/damage';
import { isProject, openProject, type Project } from '#main/store/project';
import { MANIFEST_FILE } from './export-project';
import unpack from './tasks/unpack';

const manifest = z.record(z.string(), z.string().regex(/^imagery\/\d+\/(?!\.\.$)[^/\\]+$/));

/** Points the project at the imagery that came with it, which holds what the exporting station had. */
async function pointAtImagery(project: Project, places: Map<string, string>): Promise<void> {
  const clips = new Set(listAllClips(project).map(({ path }) => path));
  const moves: { stored: string; place: string; seen: SeenFile }[] = [];
  for (const stored of storedPaths(project.db)) {
    const place = places.get(stored);
    const content = seenAt(project, stored)?.content;
    if (!place || content === undefined) continue;
    const path = join(project.folder, place);
    const input = clips.has(stored) ? await clipInput(path) : rasterInput(path);
    moves.push({ stored, place, seen: { ...input, path, content } });
  }
  project.history.housekeeping(() => {
    for (const { stored, place, seen } of moves) {
      replaceStoredPath(project.db, stored, place);
      noteSeen(project, seen);
    }
  });
}

/** Where an imported project keeps the names of files that did not come with it. Nothing is ever there. */
const ELSEWHERE = 'left at the other station';

/** A file from another station must not make this one read, or export, a file of its own choosing. */
function cutOutsideLinks(project: Project, finalFolder: string): void {
  const { db, history } = project;
  const within = (path: string): string =>
    [ELSEWHERE, ...path.split(/[\\/:]+/).filter((part) => !/^[. ]*$/.test(part))].join('/');
  const isOutside = (stored: string): boolean =>
    win32.isAbsolute(stored) || stored.split(/[\\/]/).includes('..');
  history.housekeeping(() => {
    for (const stored of seenOrStoredPaths(db).filter(isOutside))
      replaceStoredPath(db, stored, within(stored));
    replaceClassifierPaths(db, (path) => join(finalFolder, within(path)));
  });
  // An undo would bring the old paths back.
  history.forget();
}

/** Makes a new project folder from an exported file. It appears whole or not at all. */
export async function importProject(path: string, out: string, work: Work): Promise<void> {
  await refuseFilledFolder(out);
  await writeWholeFolder(resolve(out), async (folder) => {
    await work.run(unpack, { path, folder });
    const places = await readFile(join(folder, MANIFEST_FILE), 'utf8')
      .then((text) => manifest.parse(JSON.parse(text)))
      .catch(() => null);
    if (!places || !isProject(folder))
      throw new InputError(`${path}: a ZIP, but not a project that Bandsight exported.`);
    await rm(join(folder, MANIFEST_FILE));
    const project = openProject(folder, path);
    try {
      checkContents(project.db);
      await pointAtImagery(project, new Map(Object.entries(places)));
      cutOutsideLinks(project, resolve(out));
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${path}: ${clauseOf(error)}.`) : error;
    } finally {
      project.db.close();
    }
  });
}
