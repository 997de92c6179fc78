import { basename } from 'node:path';
import type * as z from 'zod';
import { sendTargetsToCaptures } from '#main/features/flights/in-project/mosaic-targets';
import { measureScene } from '#main/features/visibility/in-project/scene-visibility';
import { refuseProjectFile } from '#main/project/project-files';
import type { VECTOR_FORMATS } from '#main/raster/write-features';
import { encodeFeatures } from '#main/raster/write-features';
import { visibilityFeatures } from '#main/report/visibility-tables';
import type { Work } from '#main/runtime/work';
import { writeRaster } from '#main/scenes/write-raster';
import { InputError } from '#main/shared/input-error';
import { refuseOutside } from '#main/shared/outline';
import type { Outline } from '#main/shared/target';
import type { OutlineOptions } from '#main/shared/targets/outline-file';
import { counted } from '#main/shared/wording';
import { listClasses } from '#main/store/classes';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { addView, changeView, listTargets } from '#main/store/views';
import type { growSettings, outlineFile, targetChange } from '../settings';
import grow from '../tasks/grow';
import readOptions from '../tasks/options';
import readTargets from '../tasks/read';
import { addImportedTarget, pairByOverlap } from './sync-labels';

const MOST_RASTER_CLASSES = 255;
/** Outlines that were exported and read again differ only by rounding, so their bounds overlap by this much. */
const SAME_OUTLINE = 0.9;

type TargetChange = z.output<typeof targetChange>;

function editLabel({ remove, save }: TargetChange): string {
  if (save.length === 0)
    return `deleting ${remove.length === 1 ? 'a target' : counted(remove.length, 'target')}`;
  const [first] = save;
  if (!('id' in first)) return 'marking a target';
  return first.outline ? 'reshaping a target' : `a target’s ${first.className ? 'class' : 'note'}`;
}

/** Deletes some targets and saves others, all or none. Of one that has an id, only the given fields change. Returns their ids. */
export function changeTargets(project: Project, sceneId: number, change: TargetChange): number[] {
  const { remove, save } = change;
  const { info } = readScene(project, sceneId);
  for (const { outline } of save) refuseOutside(outline, info);
  const changed = [...remove, ...save.flatMap((target) => ('id' in target ? target.id : []))];
  const own = new Set(listTargets(project, sceneId).map(({ id }) => id));
  return project.history.edit(
    { label: editLabel(change), screen: 'visibility', sceneId, itemId: changed[0] },
    () => {
      for (const id of remove) if (own.has(id)) changeView(project, id, { isRemoved: true });
      const ids = save.map((target) => {
        if (!('id' in target))
          return addView(project, sceneId, { ...target, origin: 'drawn', verdict: 'confirmed' });
        if (!own.has(target.id)) throw new InputError('That target is no longer in the scene.');
        changeView(project, target.id, target);
        return target.id;
      });
      sendTargetsToCaptures(project, sceneId);
      return ids;
    },
  );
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

export function outlineOptionsOf(
  project: Project,
  sceneId: number,
  path: string,
  work: Work,
): Promise<OutlineOptions> {
  const scene = readScene(project, sceneId);
  return work.run(readOptions, { path, scene: { name: scene.name, path: scene.path }, info: scene.info });
}

/** Adds the targets of a file that the user chose, but for those that the scene has already. */
export async function importTargetFile(
  project: Project,
  sceneId: number,
  { path, ...choice }: z.output<typeof outlineFile>,
  work: Work,
): Promise<{ added: number; warnings: string[] }> {
  const { name, info, path: file } = readScene(project, sceneId);
  const labels = await work.run(readTargets, { path, scene: { name, path: file }, info, choice });
  const known = pairByOverlap(
    listTargets(project, sceneId),
    ({ outline }) => outline,
    labels.targets,
    SAME_OUTLINE,
    (target, shape) => target.className === shape.className,
  );
  const fresh = labels.targets.filter((shape) => !known.has(shape));
  project.history.edit({ label: `importing ${basename(path)}`, screen: 'visibility', sceneId }, () => {
    for (const shape of fresh) addImportedTarget(project, sceneId, shape, labels);
    sendTargetsToCaptures(project, sceneId);
  });
  const again = known.size
    ? [`The scene already has ${known.size} of the file’s ${counted(labels.targets.length, 'target')}.`]
    : [];
  return { added: fresh.length, warnings: [...labels.warnings, ...again] };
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
  const { info } = readScene(project, sceneId);
  const targets = listTargets(project, sceneId);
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
