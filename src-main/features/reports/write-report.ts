import { batchesOf } from '#main/analysis/grading/batches';
import type { BandRanges } from '#main/analysis/visibility/ranked-bands';
import { readAdvice } from '#main/features/grading/read-advice';
import findSpots from '#main/features/grading/tasks/better-spots';
import { MOST_ASSET_PAGES, type ReportContents } from '#main/report/camouflage/contents';
import { mapSheets } from '#main/report/camouflage/map-sheets';
import type { Work } from '#main/runtime/work';
import { type SceneOverlap, viewOf } from '#main/shared/grading/asset';
import type { BetterSpot } from '#main/shared/grading/grade';
import { boundsOf } from '#main/shared/outline';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import drawPictures, { type PicturesRequest } from './tasks/pictures';
import write, { type ReportPaths } from './tasks/write';

/** The sides of a map's pictures, px: of a scene alone, and of one among several. */
const MAP_SIDES = { alone: 1024, joined: 512 };

/** Better spots are sought for this many targets in one task: a few seconds' work on an orthophoto. */
const SPOTS_IN_BATCH = 24;

/** The scenes that were graded, by their ids. */
export interface ReportScenes {
  infos: Map<number, RasterInfo>;
  overlaps: SceneOverlap[];
  inputOf(sceneId: number): { source: SourceDescription; targets: TargetShape[] };
  /** For the charts, where the ranges of a scene's bands are kept. */
  rangesOf?(sceneId: number, work: Work): Promise<BandRanges>;
}

/** Its `assets` are all the objects. Only our own are reported. */
export type GradedReport = Omit<ReportContents, 'pictures' | 'sheets' | 'advice' | 'otherObjects'>;

/** Where some of a scene's targets would be better hidden, by their numbers. */
async function betterSpots(
  scenes: ReportScenes,
  sceneId: number,
  numbers: number[],
  { gradeSettings: settings, settings: { observers } }: GradedReport,
  work: Work,
): Promise<Map<number, BetterSpot | null>> {
  const { source, targets } = scenes.inputOf(sceneId);
  const batches = batchesOf(
    scenes.infos.get(sceneId) as RasterInfo,
    targets.map(({ outline }) => boundsOf(outline)),
    numbers.map((number) => number - 1),
    SPOTS_IN_BATCH,
  );
  const found = await work.map(batches, async (indices, subwork) => {
    const spots = await subwork.run(findSpots, { scene: { source, targets }, indices, settings, observers });
    return indices.map((index, at) => [index + 1, spots[at]] as const);
  });
  return new Map(found.flat());
}

/** Draws the pictures of graded assets, and writes the report in each format that has a path. */
export async function writeReport(
  graded: GradedReport,
  scenes: ReportScenes,
  paths: ReportPaths,
  work: Work,
): Promise<void> {
  const advice = await readAdvice();
  const assets = graded.assets.filter(({ isOwn }) => isOwn);
  const paged = assets
    .slice(0, MOST_ASSET_PAGES)
    .flatMap((asset) => (asset.now ? [{ asset, now: asset.now }] : []));
  const shown = paged
    .flatMap(({ asset, now }) => [now, ...asset.earlier.slice(-1)])
    .flatMap(({ observers }) => Object.values(observers).flatMap((worst) => worst?.view ?? []));
  const sheets = mapSheets(assets, scenes.infos, scenes.overlaps);
  const maps = new Map(
    sheets.flatMap((sheet) =>
      sheet.scenes.map(({ sceneId, window }) => [
        sceneId,
        { window, side: sheet.scenes.length > 1 ? MAP_SIDES.joined : MAP_SIDES.alone },
      ]),
    ),
  );

  async function requestFor(sceneId: number, subwork: Work): Promise<PicturesRequest> {
    const own = paged.filter(({ now }) => now.view.sceneId === sceneId);
    const spots = await betterSpots(
      scenes,
      sceneId,
      own.map(({ now }) => now.view.number),
      graded,
      subwork,
    );
    const deciding = own.map(({ asset, now }) => ({
      number: now.view.number,
      graded: viewOf(asset, now).graded,
      decidedBy: now.decidedBy,
      spot: spots.get(now.view.number) ?? null,
    }));
    return {
      scene: scenes.inputOf(sceneId),
      shown: [...new Set(shown.filter((view) => view.sceneId === sceneId).map(({ number }) => number))],
      deciding,
      map: maps.get(sceneId) ?? null,
      charts:
        graded.settings.charts && deciding.length
          ? { ranges: await scenes.rangesOf?.(sceneId, subwork) }
          : null,
    };
  }
  const sceneIds = [...new Set([...shown.map(({ sceneId }) => sceneId), ...maps.keys()])];
  const drawn = await work
    .stage(0, 0.7, 'Drawing the pictures')
    .map(sceneIds, async (sceneId, subwork) => [
      sceneId,
      await subwork.stage(0.8, 1).run(drawPictures, await requestFor(sceneId, subwork.stage(0, 0.8))),
    ]);
  const contents = {
    ...graded,
    assets,
    otherObjects: graded.assets.length - assets.length,
    advice,
    sheets,
    pictures: Object.fromEntries(drawn),
  };
  await work.stage(0.7, 1, 'Writing the pages').run(write, { contents, paths });
}
