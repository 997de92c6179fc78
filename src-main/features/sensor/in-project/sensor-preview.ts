import { join } from 'node:path';
import { importScenes } from '#main/features/imagery/in-project/import-imagery';
import { markedScene } from '#main/features/targets/in-project/marked-scene';
import { fingerprint } from '#main/formats/fingerprint';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import type { FlightClues } from '#main/shared/flights/flight';
import type { SensorDesign } from '#main/shared/sensor/sensor';
import { counted } from '#main/shared/wording';
import type { Project } from '#main/store/project';
import { writeSensorView } from '../design-outputs';

/** Adds a cube, as a design's sensor would see it, to the project as a scene of its own, with the cube's targets. Returns its name. */
export async function addSensorView(
  project: Project,
  sceneId: number,
  design: SensorDesign,
  work: Work,
): Promise<string> {
  const cube = await markedScene(project, sceneId, work);
  const path = join(project.resultsFolder, 'sensor-views', `${fingerprint([cube.revision, design])}.tif`);
  await writeSensorView(cube.source, design, path, work);
  const name = `${cube.name}, simulated in ${counted(design.channels.length, 'channel')}`;
  // A flight of its own keeps simulated views apart from what was flown.
  const clues: FlightClues = {
    ...cube.clues,
    timeSource: cube.capturedAt ? 'path' : null,
    folderKey: `simulated ${cube.flightId}`,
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
