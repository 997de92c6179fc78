import type { SourceDescription } from '#main/model/raster';
import type { Scene } from '#main/model/scene';
import type { SensorDesign } from '#main/model/sensor';
import { counted } from '#main/model/wording';
import { atomically, type Project } from '#main/store/project';
import { saveScene } from '#main/store/scenes';
import { listTargets, syncLabelledTargets } from '#main/store/targets';
import { describeFile } from './source-files';
import { describeSensorView } from './sources/sensor-view';
import readInfo from './tasks/layers/info';
import type { Work } from './work';
import { writeRaster } from './write-raster';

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
