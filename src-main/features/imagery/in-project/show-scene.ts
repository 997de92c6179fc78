import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Mark, marksOnMosaic } from '#main/features/flights/in-project/mosaic-targets';
import { markedScene } from '#main/features/targets/in-project/marked-scene';
import { fingerprint } from '#main/formats/fingerprint';
import { writeWholeFile } from '#main/formats/write-whole';
import type { Engine } from '#main/project/engine';
import { checkScene } from '#main/project/sound-scene';
import { cornersIn, georeference } from '#main/raster/georeference';
import type { Work } from '#main/runtime/work';
import { forDisplay } from '#main/scenes/overviews';
import { describeIndices } from '#main/scenes/sources/indices';
import thumbnail from '#main/scenes/tasks/thumbnail';
import { type PositionGrid, positionGridOf } from '#main/shared/position-grid';
import type { RasterLayer } from '#main/shared/raster';
import type { Scene } from '#main/shared/scene';
import type { Point, Target } from '#main/shared/target';
import type { Project } from '#main/store/project';
import { listPlacedScenes, readScene } from '#main/store/scenes';
import { withProjectFormulas } from './formulas';

const MAX_NEIGHBOURS = 24;

export interface ShownScene extends Omit<Scene, 'source' | 'info'> {
  targets: Target[];
  layer: RasterLayer;
  /** Its overviews have just been started. */
  isPreparing: boolean;
}

export interface Neighbour {
  id: number;
  name: string;
  /** In the pixels of the scene that is open. */
  corners: Point[];
  /** Null where its file has moved; it still has its footprint. */
  layer: RasterLayer | null;
}

/** A scene as the map shows it, with its indices and formulas as further bands. */
export async function showScene(engine: Engine, sceneId: number): Promise<ShownScene> {
  const { project, layers } = engine;
  await checkScene(project, sceneId, engine.work, true);
  const { source, info, files, clues, gsd, isRemoved, ...scene } = await markedScene(
    project,
    sceneId,
    engine.work,
  );
  const layer = await layers.publish(describeIndices(withProjectFormulas(project, source)));
  return { ...scene, layer, isPreparing: engine.buildOverviews({ ...scene, source, info }) };
}

/** Where a scene lies, and the other scenes that lie near it. */
export async function surroundingScenes(
  { project, layers }: Engine,
  sceneId: number,
): Promise<{ grid: PositionGrid | null; neighbours: Neighbour[]; marks: Mark[] }> {
  const { info } = readScene(project, sceneId);
  const place = georeference(info);
  if (!place) return { grid: null, neighbours: [], marks: [] };
  // A lens bends a raw capture, so no other scene would fit beside it.
  const near = (info.placement ? [] : listPlacedScenes(project)).flatMap((other) => {
    const corners = other.id !== sceneId && cornersIn(other.info, info);
    return corners ? [{ ...other, corners }] : [];
  });
  const neighbours = near.slice(0, MAX_NEIGHBOURS).map(async ({ id, name, corners, source }) => ({
    id,
    name,
    corners,
    layer: await layers.publish(source).catch(() => null),
  }));
  return {
    grid: positionGridOf(place, info),
    neighbours: await Promise.all(neighbours),
    marks: marksOnMosaic(project, sceneId),
  };
}

/** A JPEG. */
export async function thumbnailOf(project: Project, sceneId: number, work: Work): Promise<Uint8Array> {
  const source = forDisplay(project.cacheFolder, readScene(project, sceneId).source);
  const path = join(project.cacheFolder, 'thumbnails', `${fingerprint(source)}.jpg`);
  return readFile(path).catch(async () => {
    const drawn = await work.run(thumbnail, source);
    // The cache only saves time, so a disk that refuses it is no fault.
    writeWholeFile(path, drawn).catch(() => {});
    return drawn;
  });
}
