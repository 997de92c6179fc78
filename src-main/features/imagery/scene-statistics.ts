import { type BandStatistics, mergeStatistics } from '#main/raster/band-statistics';
import { sceneParts } from '#main/raster/blocks';
import { georeference, positionCaveat } from '#main/raster/georeference';
import type { Work } from '#main/runtime/work';
import { warmUpFor } from '#main/scenes/source-needs';
import readInfo from '#main/scenes/tasks/info';
import findSurround from '#main/scenes/tasks/surround';
import { type Band, bandsWhere } from '#main/shared/band';
import { type Quantity, quantityOf } from '#main/shared/imagery/calibration';
import type { NoData } from '#main/shared/preparation';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import type { FoundScene, SceneOrigin } from '#main/shared/scene';
import type { Point } from '#main/shared/target';
import statistics from './tasks/statistics';

export interface SceneFacts extends Omit<RasterInfo, 'errorM'>, Pick<SceneOrigin, 'capturedAt' | 'flight'> {
  name: string;
  /** Longitude and latitude in WGS 84. */
  centre: Point | null;
  /** How far off the centre may be, in metres. */
  errorM: number | null;
  /** What the stored values are. */
  quantity: Quantity;
  /** The undeclared fill: one value, or one for each band. */
  surround: NoData['fill'] | null;
  /** The shot's pictures from other lenses. */
  beside: string[];
  bands: (Band & BandStatistics)[];
}

/** Each band but a picture's colour channels, with the statistics of all its pixels. */
export async function sceneStatistics(
  source: SourceDescription,
  info: RasterInfo,
  work: Work,
): Promise<(Band & BandStatistics)[]> {
  const bands = bandsWhere(info.bands, (band) => band.role !== 'colour');
  const parts = await work.map(sceneParts(info, bands.length), (blocks, subwork) =>
    subwork.run(statistics, { source, bands, blocks }),
  );
  return bands.map((band, at) => ({
    ...info.bands[band],
    ...mergeStatistics(parts.map((part) => part[at])),
  }));
}

export async function sceneFacts(
  { name, source, capturedAt, flight, clues, beside = [] }: FoundScene,
  work: Work,
): Promise<SceneFacts> {
  await warmUpFor(source, work);
  const info = await work.run(readInfo, source);
  const place = georeference(info);
  const caveat = positionCaveat(info);
  if (caveat) work.warn([`${name}: ${caveat}`]);
  const centre = place?.toLonLat([info.width / 2, info.height / 2]) ?? null;
  return {
    name,
    ...info,
    placement: undefined,
    centre,
    errorM: place?.errorM ?? null,
    capturedAt,
    flight,
    quantity: quantityOf(info.bands),
    surround: (await work.run(findSurround, { source, clues }))?.fill ?? null,
    beside,
    bands: await sceneStatistics(source, info, work),
  };
}
