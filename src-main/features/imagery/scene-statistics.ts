import { type BandStatistics, mergeStatistics } from '#main/raster/band-statistics';
import { sceneParts } from '#main/raster/blocks';
import type { Work } from '#main/runtime/work';
import readInfo from '#main/scenes/tasks/info';
import { type Band, bandsWhere } from '#main/shared/band';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import type { FoundScene, SceneOrigin } from '#main/shared/scene';
import statistics from './tasks/statistics';

export interface SceneFacts extends RasterInfo, Pick<SceneOrigin, 'capturedAt' | 'flight'> {
  name: string;
  bands: (Band & BandStatistics)[];
}

/** Each band but a picture's colour channels, with the statistics of all its pixels. */
async function sceneStatistics(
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
  { name, source, capturedAt, flight }: FoundScene,
  work: Work,
): Promise<SceneFacts> {
  const info = await work.run(readInfo, source);
  return { name, ...info, capturedAt, flight, bands: await sceneStatistics(source, info, work) };
}
