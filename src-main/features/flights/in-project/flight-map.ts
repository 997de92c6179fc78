import { join } from 'node:path';
import type { Grid } from '#main/analysis/mosaic/layout';
import type { Engine } from '#main/project/engine';
import { cornersIn } from '#main/raster/georeference';
import type { Work } from '#main/runtime/work';
import type { Band } from '#main/shared/band';
import type { Chart, FlightMap, Underlay } from '#main/shared/flights/flight-map';
import { boundsOf } from '#main/shared/outline';
import type { SourceDescription } from '#main/shared/raster';
import { areaOf, intersect, wholeWindow } from '#main/shared/window';
import type { Project } from '#main/store/project';
import { listPlacedScenes, type StoredScene } from '#main/store/scenes';
import { chooseScenes, describeMosaic, lackingMiniatures } from '../make-mosaic';
import drawChart from '../tasks/chart';
import { capturesOfFlight, withPlacement } from './captures';
import { draftsOf } from './drafts';
import { unreadAmong } from './unread-captures';

/** Holds the captures' miniatures and the mosaics' plans. */
export const mosaicFolder = (project: Project): string => join(project.cacheFolder, 'mosaics');

export interface FlightMosaic {
  chart: Chart;
  grid: Grid;
  bands: Band[];
  /** Null until the miniatures of its captures have been made. */
  source: SourceDescription | null;
}

/** The chart and the mosaic of some of a project's captures. Null where none has a place. */
export async function mosaicOf(
  project: Project,
  captures: StoredScene[],
  work: Work,
): Promise<FlightMosaic | null> {
  const placed = captures.filter(({ info }) => info.placement);
  if (placed.length === 0) return null;
  const { chart, grid } = await work.run(
    drawChart,
    placed.map(({ info }) => info),
  );
  const chosen = chooseScenes(placed);
  const folder = mosaicFolder(project);
  const isReady = lackingMiniatures(chosen.scenes, folder).length === 0;
  return {
    chart,
    grid,
    bands: chosen.bands,
    source: isReady ? await describeMosaic(chosen, grid, folder, work) : null,
  };
}

async function underlaysOf({ project, layers }: Engine, flightId: number, grid: Grid): Promise<Underlay[]> {
  const underlays = listPlacedScenes(project).map(
    async ({ id, name, info, source, preparation, flightId: own }) => {
      const corners = !(preparation.mosaicOf && own === flightId) && cornersIn(info, grid, Infinity);
      if (!corners || !(areaOf(intersect(boundsOf([[corners]]), wholeWindow(grid))) > 0)) return [];
      // One whose file is away cannot be shown.
      return layers.publish(source).then(
        (layer) => [{ id, name, corners, layer }],
        () => [],
      );
    },
  );
  return (await Promise.all(underlays)).flat();
}

/** The last map, since the screen asks again and again while a flight is being placed. */
let latest: { drafts: object; map: Promise<FlightMap> } | null = null;

async function drawMap(engine: Engine, flightId: number): Promise<FlightMap> {
  const { project, work, layers } = engine;
  const drafts = draftsOf(project, flightId);
  const captures = capturesOfFlight(project, flightId).map((scene) =>
    drafts ? withPlacement(scene, drafts.get(scene.id) ?? null) : scene,
  );
  const mosaic = await mosaicOf(project, captures, work);
  return {
    chart: mosaic?.chart ?? null,
    mosaic: mosaic?.source ? await layers.publish(mosaic.source) : null,
    isDraft: drafts !== null,
    isUnplaced: captures.some(({ preparation }) => !preparation.placement),
    leftOut: [
      ...captures.flatMap(({ id, name, preparation: { placement } }) =>
        placement && !placement.by ? { sceneId: id, name, cause: placement.cause } : [],
      ),
      ...unreadAmong(project, captures),
    ],
    underlays: mosaic ? await underlaysOf(engine, flightId, mosaic.grid) : [],
  };
}

/** A flight as its screen shows it: as it is stored, or as it seems to lie while it is being placed. */
export function flightMap(engine: Engine, flightId: number): Promise<FlightMap> {
  const drafts = draftsOf(engine.project, flightId);
  if (!drafts) return drawMap(engine, flightId);
  if (latest?.drafts !== drafts) latest = { drafts, map: drawMap(engine, flightId) };
  return latest.map;
}
