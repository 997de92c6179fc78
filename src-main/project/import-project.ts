import { readFile, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { stampOf } from '#main/formats/file-set';
import { describeClip } from '#main/formats/video/read-clip';
import { refuseFilledFolder, writeWholeFolder } from '#main/formats/write-whole';
import type { Work } from '#main/runtime/work';
import { mapFiles, pathsOf } from '#main/scenes/source-files';
import { InputError } from '#main/shared/input-error';
import { listClips, moveClip } from '#main/store/clips';
import { atomically, isProject, openProject, type Project } from '#main/store/project';
import { listScenes, moveScene, readScene } from '#main/store/scenes';
import { MANIFEST_FILE } from './export-project';
import unpack from './tasks/unpack';

const manifest = z.record(z.string(), z.string().regex(/^imagery\/\d+\/(?!\.\.$)[^/\\]+$/));

/** Points the project at the imagery that came with it, which is in its folder now and will be in `home`. */
async function relink(project: Project, places: Map<string, string>, home: string): Promise<void> {
  atomically(project, () => {
    for (const { id } of listScenes(project)) {
      const scene = readScene(project, id);
      if (!pathsOf(scene.source).every((path) => places.has(path))) continue;
      const source = mapFiles(scene.source, ({ kind, settings }) => {
        const files = settings.files.map((file) => {
          const place = places.get(file.path) ?? '';
          return { ...file, path: join(home, place), stamp: stampOf(join(project.folder, place)) };
        });
        return { kind, settings: { ...settings, files } };
      });
      moveScene(project, { ...scene, source, path: pathsOf(source)[0] });
    }
  });
  for (const { id, path } of listClips(project)) {
    const place = places.get(path);
    if (place)
      moveClip(project, {
        id,
        path: join(home, place),
        stamp: (await describeClip(join(project.folder, place))).stamp,
      });
  }
}

/** Makes a new project folder from an exported file. It appears whole or not at all. */
export async function importProject(path: string, out: string, work: Work): Promise<void> {
  const home = resolve(out);
  await refuseFilledFolder(out);
  await writeWholeFolder(home, async (folder) => {
    await work.run(unpack, { path, folder });
    const places = await readFile(join(folder, MANIFEST_FILE), 'utf8')
      .then((text) => manifest.parse(JSON.parse(text)))
      .catch(() => null);
    if (!places || !isProject(folder))
      throw new InputError(`${path}: a ZIP, but not a project that Bandsight exported.`);
    await rm(join(folder, MANIFEST_FILE));
    const project = openProject(folder, path);
    await relink(project, new Map(Object.entries(places)), home).finally(() => project.db.close());
  });
}
