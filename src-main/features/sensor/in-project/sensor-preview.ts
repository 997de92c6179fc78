import { join } from 'node:path';
import { fingerprint } from '#main/formats/fingerprint';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import readInfo from '#main/scenes/tasks/info';
import type { Scene } from '#main/shared/scene';
import type { SensorDesign } from '#main/shared/sensor/sensor';
import { counted } from '#main/shared/wording';
import { atomically, type Project } from '#main/store/project';
import { saveScene } from '#main/store/scenes';
import { listTargets, syncLabelledTargets } from '#main/store/targets';
import { writeSensorView } from '../design-outputs';

/** Adds a cube, as a design's sensor would see it, to the project as a scene of its own, with the cube's targets. Returns its name. */
export async function addSensorView(
  project: Project,
  cube: Scene,
  design: SensorDesign,
  work: Work,
): Promise<string> {
  const path = join(project.resultsFolder, 'sensor-views', `${fingerprint([cube.source, design])}.tif`);
  await writeSensorView(cube.source, design, path, work);
  const source = describeFile(path);
  const info = await work.run(readInfo, source);
  const name = `${cube.name}, simulated in ${counted(design.channels.length, 'channel')}`;
  // A flight of its own keeps simulated views apart from what was flown.
  atomically(project, () =>
    syncLabelledTargets(
      project,
      saveScene(project, { ...cube, name, flight: `${cube.flight} (simulated)`, path, source, info }),
      listTargets(project, cube.id),
      {},
    ),
  );
  return name;
}
