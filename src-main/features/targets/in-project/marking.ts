import type * as z from 'zod';
import { measureScene } from '#main/features/visibility/in-project/scene-visibility';
import { refuseProjectFile } from '#main/project/project-files';
import type { Labels } from '#main/raster/label-mask';
import type { VECTOR_FORMATS } from '#main/raster/write-features';
import { encodeFeatures } from '#main/raster/write-features';
import { visibilityFeatures } from '#main/report/visibility-tables';
import type { Work } from '#main/runtime/work';
import { writeRaster } from '#main/scenes/write-raster';
import { InputError } from '#main/shared/input-error';
import type { Outline, TargetShape } from '#main/shared/target';
import { ensureClass, listClasses } from '#main/store/classes';
import type { Project } from '#main/store/project';
import { atomically } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { removeTargets, saveTarget } from '#main/store/targets';
import type { growSettings } from '../settings';
import grow from '../tasks/grow';
import readTargets from '../tasks/read';
import { markedScene } from './marked-scene';

const MOST_RASTER_CLASSES = 255;

/** Removes some targets and saves others, all or none. Returns the ids of those saved. */
export function changeTargets(
  project: Project,
  sceneId: number,
  remove: number[],
  save: (TargetShape & { id?: number; note: string })[],
): number[] {
  const { id } = readScene(project, sceneId);
  return atomically(project, () => {
    removeTargets(project, id, remove);
    return save.map((target) => saveTarget(project, id, target));
  });
}

/** The outline of the pixels around a point that are like it. */
export function growOutline(
  project: Project,
  sceneId: number,
  settings: z.output<typeof growSettings>,
  work: Work,
): Promise<Outline> {
  return work.run(grow, { ...settings, source: readScene(project, sceneId).source });
}

/** The targets of a file that the user chose. Their classes join the project, with the file's colours. */
export async function readTargetFile(
  project: Project,
  sceneId: number,
  path: string,
  work: Work,
): Promise<Labels> {
  const { name, info } = readScene(project, sceneId);
  const labels = await work.run(readTargets, { path, name, info });
  for (const [className, colour] of Object.entries(labels.colours)) {
    if (labels.targets.some((one) => one.className === className)) ensureClass(project, className, colour);
  }
  return labels;
}

/** A scene's targets, with their TVI, as a vector file. */
export async function encodeTargets(
  project: Project,
  sceneId: number,
  format: (typeof VECTOR_FORMATS)[number],
  work: Work,
): Promise<Uint8Array> {
  return encodeFeatures(visibilityFeatures([await measureScene(project, sceneId, work)]), format);
}

/** Refuses at once what cannot be written, and otherwise gives the work that writes it. */
export function labelRasterWriter(
  project: Project,
  sceneId: number,
  path: string,
): (work: Work) => Promise<unknown> {
  const { info, targets } = markedScene(project, sceneId);
  refuseProjectFile(project, path);
  const used = listClasses(project).filter(({ name }) => targets.some((one) => one.className === name));
  if (used.length > MOST_RASTER_CLASSES)
    throw new InputError(`A label raster holds ${MOST_RASTER_CLASSES} classes.`);
  const shapes = targets.map((one) => ({
    outline: one.outline,
    code: 1 + used.findIndex(({ name }) => name === one.className),
  }));
  const classes = used.map(({ name, colour }, at) => ({ name, colour, code: at + 1 }));
  return (work) =>
    writeRaster(
      { kind: 'labels', settings: { info, shapes } },
      path,
      { sampleType: 'uint8', noData: null, classes },
      work,
    );
}
