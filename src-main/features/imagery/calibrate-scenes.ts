import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { preparedSource } from '#main/formats/prepared-source';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import { fileSetOf, refuseOverwrite } from '#main/scenes/source-files';
import readInfo from '#main/scenes/tasks/info';
import { writeRaster } from '#main/scenes/write-raster';
import type { BandUnit } from '#main/shared/band';
import { type Light, type Quantity, quantityOf } from '#main/shared/imagery/calibration';
import type { PreparedScene } from '#main/shared/scene';
import { sceneStatistics } from './scene-statistics';

export interface CalibratedScene {
  name: string;
  isPanel: boolean;
  quantity: Quantity;
  light: Light;
  out: string;
  /** The mean is over all stored pixels, before alignment. */
  bands: { name: string; unit: BandUnit; mean: number | null }[];
}

/** Writes each scene's prepared pixels into a folder. They are measurements, so a saturated one is no-data. */
export function calibrateScenes(
  scenes: PreparedScene[],
  folder: string,
  inputs: string[],
  work: Work,
): Promise<CalibratedScene[]> {
  const outOf = ({ name }: PreparedScene): string => join(folder, `${name}.tif`);
  for (const scene of scenes) if (existsSync(outOf(scene))) refuseOverwrite(outOf(scene), inputs);
  return work.mapSound(scenes, async (scene, subwork) => {
    const { name, preparation } = scene;
    const files = fileSetOf(scene.source);
    const unaligned = preparedSource(files, { ...preparation, noData: null, alignment: null });
    const info = await subwork.run(readInfo, unaligned);
    const bands = await aboutScene(name, sceneStatistics(unaligned, info, subwork.stage(0, 0.2)));
    await writeRaster(
      preparedSource(files, preparation, { dropsSaturated: true }),
      outOf(scene),
      {},
      subwork.stage(0.2, 1),
    );
    return {
      name,
      isPanel: preparation.panel !== null,
      quantity: quantityOf(info.bands),
      light: preparation.calibration?.light ?? 'none',
      out: outOf(scene),
      bands: bands.map(({ name, unit, mean }) => ({ name, unit, mean })),
    };
  });
}
