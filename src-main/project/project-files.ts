import { existsSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { pathsOf, refuseOverwrite } from '#main/scenes/source-files';
import { InputError } from '#main/shared/input-error';
import { listClips } from '#main/store/clips';
import { DATABASE_FILE, type Project } from '#main/store/project';
import { listScenes, readScene } from '#main/store/scenes';

/** Refuses an output that would replace any of a project's imagery, clips or own files. */
export function refuseProjectFile(project: Project, output: string): void {
  if (!existsSync(output)) return;
  if (resolve(output).startsWith(project.resultsFolder + sep))
    throw new InputError(`${output}: this is one of the project’s own results. Choose another name.`);
  const imagery = listScenes(project).flatMap(({ id }) => pathsOf(readScene(project, id).source));
  refuseOverwrite(output, [
    ...imagery,
    ...listClips(project).map(({ path }) => path),
    join(project.folder, DATABASE_FILE),
  ]);
}
