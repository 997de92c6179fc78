import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { PALETTE_FILE } from '#main/formats/captures/find-scenes';
import { isLabelFileNear } from '#main/formats/captures/labels-near';
import { isWithin, realPlace } from '#main/formats/paths';
import { pathsOf, refuseOverwrite } from '#main/scenes/source-files';
import { InputError } from '#main/shared/input-error';
import { listClips } from '#main/store/clips';
import type { Project } from '#main/store/project';
import { listScenes, readScene } from '#main/store/scenes';

/** Refuses an output that would replace any of a project's imagery, labels, clips or own files. */
export function refuseProjectFile(project: Project, output: string): void {
  // A journal comes and goes, so its name is refused even while it is not there.
  refuseOverwrite(output, []);
  if (!existsSync(output)) return;
  const target = realPlace(output);
  if (isWithin(realPlace(project.resultsFolder), target))
    throw new InputError(`${output}: this is one of the project’s own results. Choose another name.`);
  const imagery = listScenes(project).flatMap(({ id }) => pathsOf(readScene(project, id).source));
  refuseOverwrite(target, [...imagery, ...listClips(project).map(({ path }) => path)]);
  const folders = [...new Set(imagery.map((path) => dirname(path)))].map(realPlace);
  const isPalette = PALETTE_FILE.test(target);
  if (
    folders.some(
      (folder) => isLabelFileNear(folder, target) || (isPalette && isWithin(dirname(target), folder)),
    )
  )
    throw new InputError(`${output}: this holds the labels of a scene. Choose another name.`);
}
