import { join } from 'node:path';
import { importScenes } from '#main/features/imagery/in-project/import-imagery';
import { markedScene } from '#main/features/targets/in-project/marked-scene';
import { freeName } from '#main/formats/captures/form-flights';
import { fingerprint } from '#main/formats/fingerprint';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import type { FlightClues } from '#main/shared/flights/flight';
import type { SensorDesign } from '#main/shared/sensor/sensor';
import { counted, shortened } from '#main/shared/wording';
import type { Project } from '#main/store/project';
import { listScenes, readScene, type StoredScene } from '#main/store/scenes';
import { writeSensorView } from '../design-outputs';

const SIMULATED = 'simulated';
const LONGEST_CHANNEL_LIST = 40;

/** Whether a scene is a preview of a design, and so no measurement to collect spectra from. */
export function isSimulated({ clues }: StoredScene): boolean {
  return clues.folderKey.startsWith(SIMULATED);
}

/** Adds a cube, as a design's sensor would see it, to the project as a scene of its own, with the cube's targets. Returns its name. */
export async function addSensorView(
  project: Project,
  sceneId: number,
  design: SensorDesign,
  work: Work,
): Promise<string> {
  const cube = await markedScene(project, sceneId, work);
  const path = join(
    project.resultsFolder,
    'sensor-views',
    `${fingerprint([cube.revision, design.channels, design.settings.optics])}.tif`,
  );
  await writeSensorView(cube.source, design, path, work);
  const centres = design.channels.map(({ centreNm }) => Math.round(centreNm)).sort((a, b) => a - b);
  const wanted = `${cube.name}, simulated in ${counted(centres.length, 'channel')} (${shortened(centres.join(', '), LONGEST_CHANNEL_LIST)} nm)`;
  const others = listScenes(project).filter(
    ({ id, name }) => name.startsWith(wanted) && readScene(project, id).path !== path,
  );
  const name = freeName(
    wanted,
    others.map((scene) => scene.name),
  );
  // A flight of its own keeps simulated views apart from what was flown.
  const clues: FlightClues = {
    ...cube.clues,
    timeSource: cube.capturedAt ? 'path' : null,
    folderKey: `${SIMULATED} ${cube.flightId}`,
  };
  const simulated = {
    ...cube,
    name,
    flight: `${cube.flight} (simulated)`,
    path,
    source: describeFile(path),
    clues,
    labelsPath: null,
    palettePath: null,
  };
  await importScenes(project, [simulated], `simulating ${cube.name}`, work.stage(1, 1));
  return name;
}
