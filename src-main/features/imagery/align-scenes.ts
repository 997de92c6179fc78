import { join } from 'node:path';
import type { AlignOptions } from '#main/analysis/imagery/align-bands';
import { warpsOf } from '#main/analysis/imagery/align-bands';
import { usualFit } from '#main/analysis/imagery/usual-warps';
import { preparedSource } from '#main/formats/prepared-source';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import { fileSetOf } from '#main/scenes/source-files';
import { warmUpFor } from '#main/scenes/source-needs';
import readInfo from '#main/scenes/tasks/info';
import findSurround from '#main/scenes/tasks/surround';
import { writeRaster } from '#main/scenes/write-raster';
import type { SceneAlignment } from '#main/shared/imagery/alignment';
import { bandDetailsOf } from '#main/shared/imagery/sensor-presets';
import { type Alignment, AS_STORED, type Preparation } from '#main/shared/preparation';
import type { RasterInfo } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import { measureAlignment } from './measure-alignment';

export type NamedAlignment = SceneAlignment & { name: string };

interface Measured {
  scene: FoundScene;
  info: RasterInfo;
  preparation: Preparation;
  measured: SceneAlignment;
  alignment: Alignment;
}

/** A raw band that cannot be matched is tens of pixels off. It takes its flight's warp, or is marked as bad. */
function withFlightsWarps(
  { scene, info, measured }: Measured,
  all: Measured[],
  work: Work,
): { bands: SceneAlignment['bands']; leftOut: string[] } {
  const leftOut: string[] = [];
  const isRaw = info.camera !== undefined && !info.transform;
  const bands = measured.bands.map((band) => {
    if (band.isAligned) return band;
    const flight = all.filter(
      (other) => isRaw && other.scene.flight === scene.flight && other.info.width === info.width,
    );
    const usual = usualFit(
      flight.flatMap((other) => other.measured.bands.filter(({ name }) => name === band.name)),
      info,
    );
    if (isRaw && !usual) leftOut.push(band.name);
    const outcome = usual
      ? 'takes its offset from the rest of the flight'
      : isRaw
        ? 'is marked as a bad band'
        : 'stays as it is';
    work.warn([`${scene.name}: too few shared edges to align ${band.name}, which ${outcome}.`]);
    return usual ? { ...band, warp: usual.warp, offset: usual.offset } : band;
  });
  return { bands, leftOut };
}

/** Writes scenes' stored values with their bands in register: one to the file `out`, or several into that folder. */
export async function alignScenes(
  scenes: FoundScene[],
  out: string,
  { asStored, ...settings }: AlignOptions & { asStored?: boolean },
  work: Work,
): Promise<NamedAlignment[]> {
  await warmUpFor(scenes[0].source, work);
  const all = await work.stage(0, 0.6).mapSound(scenes, async (scene, subwork): Promise<Measured> => {
    const files = fileSetOf(scene.source);
    const noData = asStored ? null : await subwork.run(findSurround, scene);
    const preparation = { ...AS_STORED, bandNames: files.bandNames, noData };
    const source = preparedSource(files, preparation);
    const found = await aboutScene(scene.name, measureAlignment(source, settings, subwork));
    return { scene, preparation, info: await subwork.run(readInfo, source), ...found };
  });
  return work.stage(0.6, 1).mapSound(all, async (one, subwork) => {
    const { scene, info, preparation, measured } = one;
    const { bands, leftOut } = withFlightsWarps(one, all, subwork);
    const bandTable = bandDetailsOf(info.bands).map((band) => ({
      ...band,
      bad: band.bad || leftOut.includes(band.name),
    }));
    const alignment = { ...one.alignment, warps: warpsOf({ info }, { bands }) };
    const path = scenes.length > 1 ? join(out, `${scene.name}.tif`) : out;
    await writeRaster(
      preparedSource(fileSetOf(scene.source), { ...preparation, bandTable, alignment }),
      path,
      {},
      subwork,
    );
    return { name: scene.name, ...measured, bands };
  });
}
