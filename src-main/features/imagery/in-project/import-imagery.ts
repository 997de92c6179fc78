import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { whileArriving } from '#main/features/flights/in-project/drafts';
import { flightFinder } from '#main/features/flights/in-project/join-flights';
import { drawCapture, placeImported } from '#main/features/flights/in-project/place-flight';
import { keepingUnread } from '#main/features/flights/in-project/unread-captures';
import type { FindOptions } from '#main/formats/captures/find-scenes';
import { type Input, rasterInputs } from '#main/formats/content';
import { placeName } from '#main/formats/paths';
import type { Engine } from '#main/project/engine';
import { completeHashes, completeHashesOf, identify } from '#main/project/identify';
import type { Work } from '#main/runtime/work';
import type { LightOptions } from '#main/scenes/preparation/calibrate-card';
import { readKnownPanels } from '#main/scenes/preparation/known-panels';
import { planPreparation } from '#main/scenes/prepare-scene';
import { fileSetOf, pathsOf } from '#main/scenes/source-files';
import find from '#main/scenes/tasks/find';
import { groupBy } from '#main/shared/group-by';
import { InputError } from '#main/shared/input-error';
import type { JobStatus } from '#main/shared/job';
import type { FoundScene } from '#main/shared/scene';
import type { TargetShape } from '#main/shared/target';
import { counted } from '#main/shared/wording';
import { listFlights } from '#main/store/flights';
import type { Project } from '#main/store/project';
import { findScene, readScene } from '#main/store/scenes';
import { calibrateGrownFlights } from './calibration';
import { importAwaitedLabels, importScene } from './import-scene';
import type { IdentifiedScene } from './match-scenes';
import { matchScenes, withoutCopies } from './match-scenes';
import { notingUnread } from './unread-scenes';

async function identifyScenes(
  project: Project,
  scenes: FoundScene[],
  inputs: Input[],
  work: Work,
): Promise<IdentifiedScene[]> {
  const contents = await identify(project, inputs, work);
  const contentAt = new Map(inputs.map(({ path }, at) => [path, contents[at]]));
  return work.stage(1, 1).mapSound(scenes, async (scene) => ({
    ...scene,
    files: fileSetOf(scene.source).files.map(({ path, role }) => {
      const content = contentAt.get(path);
      if (!content) throw new InputError(`${path}: the file cannot be read.`);
      return { path, role, content };
    }),
  }));
}

/** Imports every sound scene as one edit, and returns their ids. The rest are named in warnings. */
export async function importScenes(
  project: Project,
  found: (FoundScene & { targets?: TargetShape[] })[],
  label: string,
  work: Work,
  { card, ...lighting }: LightOptions & { card?: FoundScene[] } = {},
): Promise<number[]> {
  const inputs = rasterInputs(found.flatMap(({ source }) => fileSetOf(source).files.map(({ path }) => path)));
  const inputsAt = groupBy(inputs, ({ path }) => path);
  const scenes = withoutCopies(
    project,
    await identifyScenes(project, found, inputs, work.stage(0, 0.05)),
    work,
  );
  const matches = matchScenes(project, scenes);
  const known = [...matches].flatMap(([{ flight }, { flightId, relation }]): [string, number][] =>
    relation === 'overwritten' ? [] : [[flight, flightId]],
  );
  const unprepared = scenes.filter((scene) => {
    const match = matches.get(scene);
    return match?.relation !== 'same' || findScene(project, match.id)?.preparation.isUnturned;
  });
  const importing = {
    project,
    prepare: await planPreparation(unprepared, card ?? scenes, lighting, work.stage(0.05, 0.2)),
    step: project.history.inSteps({ label, screen: 'visibility' }),
    flightOf: flightFinder(project, scenes, new Map(known)),
    awaitingPlace: [],
  };
  const ids = await work.stage(0.2, 0.7).mapSound(scenes, async (scene, subwork) => {
    const id = await importScene(importing, scene, matches.get(scene), subwork);
    // A card is slow and larger than memory, so all that reads a capture whole is done while the system still holds it.
    const silent = subwork.stage(1, 1);
    if (await drawCapture(project, id, silent))
      await completeHashesOf(
        project,
        scene.files.flatMap(({ path }) => inputsAt.get(path) ?? []),
        silent,
      );
    return id;
  });
  if (unprepared.length) calibrateGrownFlights(project, ids, importing.step);
  await placeImported(project, ids, importing.step, work.stage(0.7, 0.95));
  await importAwaitedLabels(importing, work.stage(0.95, 0.95));
  await completeHashes(project, work.stage(0.95, 1));
  return [...new Set(ids)];
}

/** Imports every sound scene of a file or folder, and returns their ids. The rest are named in warnings. */
export async function importImagery(
  project: Project,
  imagery: string,
  { knownPanels, ...options }: FindOptions & Pick<LightOptions, 'knownPanels'>,
  work: Work,
): Promise<number[]> {
  const { scenes, warnings, leftOut } = await work.run(find, { imagery, ...options });
  work.warn(warnings);
  const ids = await keepingUnread(project, work, (noting) => {
    noting.leaveOut(leftOut);
    return importScenes(project, scenes, `importing ${placeName(imagery)}`, noting, { knownPanels });
  });
  for (const { name, possibleDates } of listFlights(project))
    if (possibleDates.length)
      work.warn([
        `${name}: its date may be ${possibleDates.join(' or ')}. Choose one on the Flights screen.`,
      ]);
  return ids;
}

/** Imports what now lies at a scene's place, and none of its neighbours. */
export async function importAgain({ project, home }: Engine, sceneId: number, work: Work): Promise<void> {
  const { name, path, files } = readScene(project, sceneId);
  const { scenes } = await work.run(find, { imagery: files.length > 1 ? dirname(path) : path });
  const found = scenes.find(({ source }) => pathsOf(source).includes(path));
  if (!found) throw new InputError(`${path}: no sound scene is here now. Import its folder to see why.`);
  await importScenes(project, [{ ...found, name }], `importing ${name} again`, work, {
    card: scenes,
    knownPanels: readKnownPanels(home.folder),
  });
}

export async function startImport(
  engine: Engine,
  imagery: string,
  options: FindOptions = {},
): Promise<JobStatus> {
  await stat(imagery);
  await engine.leaveSample();
  const { project } = engine;
  return engine.jobs.start('import', `Import ${placeName(imagery)}`, async (work) => {
    const knownPanels = readKnownPanels(engine.home.folder);
    const scenes = await whileArriving(project, imagery, work, () =>
      importImagery(project, imagery, { ...options, knownPanels }, notingUnread(project, work)),
    );
    return `Imported ${counted(scenes.length, 'scene')}.`;
  });
}

/** Imports a picture that lies beside a scene's bands as a scene of its own. */
export function importBeside(engine: Engine, sceneId: number, name: string): Promise<JobStatus> {
  const scene = readScene(engine.project, sceneId);
  if (!scene.preparation.beside.includes(name))
    throw new InputError(`${scene.name} has no picture called ${name}.`);
  return startImport(engine, join(dirname(scene.path), name));
}
