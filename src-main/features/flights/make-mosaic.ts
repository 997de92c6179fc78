import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Grid } from '#main/analysis/mosaic/layout';
import { fingerprint } from '#main/formats/fingerprint';
import { georeference } from '#main/raster/georeference';
import type { Work } from '#main/runtime/work';
import { writeRaster } from '#main/scenes/write-raster';
import type { Band } from '#main/shared/band';
import { groupBy } from '#main/shared/group-by';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import { areaOf } from '#main/shared/window';
import type { MosaicScene } from './sources/mosaic';
import writeMiniature from './tasks/miniature';
import planMosaic from './tasks/plan-mosaic';

/** A scene with the info of its prepared pixels. */
export interface OpenedScene {
  name: string;
  source: SourceDescription;
  info: RasterInfo;
  /** Stands for those pixels, where a project knows them. */
  revision?: string;
}

const unplaced = (source: SourceDescription): SourceDescription =>
  source.kind === 'placed' ? source.settings.source : source;

function miniatureIn(folder: string, { source, revision }: OpenedScene): string {
  return join(folder, `${revision ?? fingerprint(unplaced(source))}.f32`);
}

export function lackingMiniatures<Scene extends OpenedScene>(scenes: Scene[], folder: string): Scene[] {
  return scenes.filter((scene) => !existsSync(miniatureIn(folder, scene)));
}

/** Writes the miniatures that `folder` lacks. A scene that cannot be read gets none, and is named in a warning. */
export async function makeMiniatures(scenes: OpenedScene[], folder: string, work: Work): Promise<void> {
  const lacking = new Set(lackingMiniatures(scenes, folder));
  await work.mapSound(scenes, async (scene, subwork) => {
    if (lacking.has(scene))
      await subwork.run(writeMiniature, { source: unplaced(scene.source), path: miniatureIn(folder, scene) });
  });
}

const keyOf = ({ name, unit }: Band): string => `${name} ${unit}`;

/**
 * The scenes that can be one mosaic, and its bands: those of the camera that measured the most, and any that only
 * lack some of its bands. Orthophotos are joined only where there are no raw captures.
 */
export function chooseScenes<Scene extends OpenedScene>(scenes: Scene[]): { scenes: Scene[]; bands: Band[] } {
  const raw = scenes.filter(({ info }) => info.placement);
  const placed = raw.length ? raw : scenes.filter(({ info }) => georeference(info));
  const kinds = [...groupBy(placed, ({ info }) => info.bands.map(keyOf).join()).values()];
  const worthOf = (kind: Scene[]): number => kind.length * kind[0].info.bands.length;
  const [usual] = kinds.sort((a, b) => worthOf(b) - worthOf(a))[0] ?? [];
  const bands = usual?.info.bands ?? [];
  const keys = bands.map(keyOf);
  const fits = ({ info }: Scene): boolean =>
    info.bands.every((band) => keys.includes(keyOf(band))) &&
    (info.bands.length === keys.length || areaOf(info) === areaOf(usual.info));
  return { scenes: placed.filter(fits), bands };
}

/** Scenes that `chooseScenes` gave, and whose miniatures are in `folder`, as one source on a grid. */
export async function describeMosaic(
  { scenes: chosen, bands }: { scenes: OpenedScene[]; bands: Band[] },
  grid: Grid,
  folder: string,
  work: Work,
): Promise<SourceDescription<'mosaic'>> {
  const scenes = chosen.map(
    (scene): MosaicScene => ({
      source: unplaced(scene.source),
      info: scene.info,
      miniature: miniatureIn(folder, scene),
    }),
  );
  const path = join(folder, `${fingerprint([scenes, bands, grid])}.json`);
  if (!existsSync(path)) await work.run(planMosaic, { scenes, bands, grid, path });
  return { kind: 'mosaic', settings: { path } };
}

/** The same, with the miniatures made first. It holds those of the scenes that could be read. */
export async function makeMosaic<Scene extends OpenedScene>(
  { scenes: chosen, bands }: { scenes: Scene[]; bands: Band[] },
  grid: Grid,
  folder: string,
  work: Work,
): Promise<{ source: SourceDescription<'mosaic'>; scenes: Scene[] }> {
  await makeMiniatures(chosen, folder, work.stage(0, 0.85));
  const damaged = new Set(lackingMiniatures(chosen, folder));
  const scenes = chosen.filter((scene) => !damaged.has(scene));
  return { source: await describeMosaic({ scenes, bands }, grid, folder, work.stage(0.85, 1)), scenes };
}

/** As a tiled GeoTIFF with overviews. Whole counts stay whole, and anything else is written as floats. */
export async function writeMosaic(
  mosaic: SourceDescription,
  bands: Band[],
  path: string,
  work: Work,
): Promise<void> {
  const sampleType = (['uint8', 'uint16'] as const).find((type) =>
    bands.every((band) => band.sampleType === type),
  );
  await writeRaster(mosaic, path, { sampleType, overviews: 'mean', ...(sampleType && { noData: 0 }) }, work);
}
