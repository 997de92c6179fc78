import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { measureScene } from '#main/features/visibility/in-project/scene-visibility';
import type { FindOptions } from '#main/formats/captures/find-scenes';
import { isLarge } from '#main/formats/raster-limits';
import type { Engine } from '#main/project/engine';
import type { Work } from '#main/runtime/work';
import { noteMisregistration, registered } from '#main/scenes/register-scene';
import { filesOf, mapFiles } from '#main/scenes/source-files';
import check from '#main/scenes/tasks/check';
import find from '#main/scenes/tasks/find';
import readInfo from '#main/scenes/tasks/info';
import type { JobStatus } from '#main/shared/job';
import type { FoundScene } from '#main/shared/scene';
import { counted } from '#main/shared/wording';
import { atomically, type Project } from '#main/store/project';
import { findScene, readScene, saveScene } from '#main/store/scenes';
import { syncLabelledTargets } from '#main/store/targets';

/** A scene that is imported again keeps the user's band table, while it has as many bands. */
async function withBandTable(project: Project, scene: FoundScene, work: Work): Promise<FoundScene> {
  const before = findScene(project, scene.path);
  const bandTable = before && filesOf(before.source)[0].settings.bandTable;
  if (!bandTable || filesOf(scene.source)[0].settings.bandNames) return scene;
  const { bands } = await work.run(readInfo, scene.source);
  if (bands.filter((band) => band.role !== 'colour').length !== bandTable.length) return scene;
  return {
    ...scene,
    source: mapFiles(scene.source, (files) => ({ ...files, settings: { ...files.settings, bandTable } })),
  };
}

/** Adds one scene with its targets, whole or not at all, and returns its id. */
export async function importScene(project: Project, found: FoundScene, work: Work): Promise<number> {
  const scene = await withBandTable(project, found, work);
  const { info, labels } = await work.stage(0, 0.2).run(check, scene);
  const source = await registered(scene, info, work.stage(0.2, 0.2));
  const sceneId = atomically(project, () => {
    const id = saveScene(project, {
      ...scene,
      source,
      info,
      capturedAt: info.camera?.capturedAt ?? scene.capturedAt,
    });
    if (scene.labelsPath) syncLabelledTargets(project, id, labels.targets, labels.colours);
    return id;
  });
  work.warn(labels.warnings);
  // A large scene's first picture does not wait for a pass over all its pixels.
  if (!isLarge(info)) await measureScene(project, sceneId, work.stage(0.2, 1));
  return sceneId;
}

/** Imports every sound scene of a file or folder, and returns their ids. The rest are named in warnings. */
export async function importImagery(
  project: Project,
  imagery: string,
  options: FindOptions,
  work: Work,
): Promise<number[]> {
  const { scenes, warnings } = await work.run(find, { imagery, ...options });
  work.warn(warnings);
  const ids = await work.mapSound(scenes, (scene, subwork) => importScene(project, scene, subwork));
  // One camera flew them all, so the first scene speaks for the rest.
  await noteMisregistration(readScene(project, ids[0]), work.stage(1, 1));
  return ids;
}

export async function startImport(
  engine: Engine,
  imagery: string,
  options: FindOptions = {},
): Promise<JobStatus> {
  await stat(imagery);
  await engine.leaveSample();
  const { project } = engine;
  return engine.jobs.start('import', `Import ${basename(imagery)}`, async (work) => {
    const scenes = await importImagery(project, imagery, options, work);
    return `Imported ${counted(scenes.length, 'scene')}.`;
  });
}
