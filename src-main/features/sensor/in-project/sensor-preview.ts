import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import readInfo from '#main/scenes/tasks/info';
import { writeRaster } from '#main/scenes/write-raster';
import type { SourceDescription } from '#main/shared/raster';
import type { Scene } from '#main/shared/scene';
import type { SensorDesign } from '#main/shared/sensor/sensor';
import { counted } from '#main/shared/wording';
import { atomically, type Project } from '#main/store/project';
import { saveScene } from '#main/store/scenes';
import { listTargets, syncLabelledTargets } from '#main/store/targets';
import { describeSensorView } from '../sources/sensor-view';

/** Writes a cube as a design's sensor would see it. */
export async function writeSensorView(
  source: SourceDescription,
  { channels, settings }: SensorDesign,
  path: string,
  work: Work,
): Promise<void> {
  const filters = channels.map(({ passband: _, ...filter }) => filter);
  await writeRaster(
    describeSensorView({ source, filters, optics: settings.optics }),
    path,
    { overviews: 'mean' },
    work,
  );
}

/** Adds that view to the project as a scene of its own, with the cube's targets. Returns its name. */
export async function addSensorView(
  project: Project,
  cube: Scene,
  design: SensorDesign,
  path: string,
  work: Work,
): Promise<string> {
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
