import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { freeName } from '#main/formats/captures/form-flights';
import { rasterInput } from '#main/formats/content';
import { fingerprint } from '#main/formats/fingerprint';
import { completeHashes, identify } from '#main/project/identify';
import { refuseProjectFile } from '#main/project/project-files';
import type { Work } from '#main/runtime/work';
import { describeFile, pathsOf, refuseOverwrite } from '#main/scenes/source-files';
import readInfo from '#main/scenes/tasks/info';
import { InputError } from '#main/shared/input-error';
import { AS_STORED } from '#main/shared/preparation';
import type { SourceDescription } from '#main/shared/raster';
import { readFlight } from '#main/store/flights';
import type { Project } from '#main/store/project';
import { addScene, listScenesOfFlight, renameScene, type StoredScene } from '#main/store/scenes';
import { lackingMiniatures, makeMiniatures, writeMosaic } from '../make-mosaic';
import { capturesOfFlight, placesOf } from './captures';
import { type FlightMosaic, mosaicFolder, mosaicOf } from './flight-map';

/** Makes the miniatures that a flight's mosaic lacks, as it does once its captures are calibrated anew. */
export async function drawMosaic(
  project: Project,
  captures: StoredScene[],
  work: Work,
): Promise<FlightMosaic & { source: SourceDescription }> {
  const placed = captures.filter(({ info }) => info.placement);
  await makeMiniatures(placed, mosaicFolder(project), work.stage(0, 0.9));
  const [unread] = lackingMiniatures(placed, mosaicFolder(project));
  if (unread)
    throw new InputError(`${unread.name} cannot be read. Find its files or remove it, to draw the mosaic.`);
  const mosaic = await mosaicOf(project, captures, work.stage(0.9, 1));
  if (!mosaic?.source)
    throw new InputError('No capture of this flight has a place on the Earth, so it has no mosaic.');
  return { ...mosaic, source: mosaic.source };
}

/** Refuses at once what cannot be written, and otherwise gives the work that writes a flight's mosaic as a GeoTIFF. */
export function mosaicWriter(
  project: Project,
  flightId: number,
  path: string,
): (work: Work) => Promise<void> {
  const captures = capturesOfFlight(project, flightId);
  refuseProjectFile(project, path);
  refuseOverwrite(
    path,
    captures.flatMap(({ source }) => pathsOf(source)),
  );
  return async (work) => {
    const { source, bands } = await drawMosaic(project, captures, work.stage(0, 0.1));
    await writeMosaic(source, bands, path, work.stage(0.1, 1));
  };
}

/** The file that holds the mosaic of these very pixels and places, once it has been made a scene. */
function mosaicPath({ folder }: Project, captures: StoredScene[]): string {
  return join(
    folder,
    'imagery',
    'mosaics',
    `${fingerprint([placesOf(captures), captures.map(({ revision }) => revision)])}.tif`,
  );
}

/** The id of the scene that is a flight's mosaic as it now stands, if there is one. */
export function findMosaicScene(project: Project, flightId: number): number | null {
  const path = mosaicPath(project, capturesOfFlight(project, flightId));
  return listScenesOfFlight(project, flightId).find((scene) => scene.path === path)?.id ?? null;
}

const OUTDATED = '(outdated)';

/** Within the edit that moved a flight's captures, says so in the names of the mosaics that have them elsewhere. */
export function nameOutdatedMosaics(project: Project, flightId: number): void {
  const places = placesOf(capturesOfFlight(project, flightId));
  const scenes = listScenesOfFlight(project, flightId);
  const names = scenes.map(({ name }) => name);
  for (const { id, name, preparation } of scenes)
    if (preparation.mosaicOf && preparation.mosaicOf !== places && !name.includes(OUTDATED))
      renameScene(project, id, freeName(`${name} ${OUTDATED}`, names));
}

/** Makes a flight's mosaic one of its scenes, on which every screen then works. */
export async function addMosaicScene(project: Project, flightId: number, work: Work): Promise<void> {
  if (findMosaicScene(project, flightId) !== null) return;
  const captures = capturesOfFlight(project, flightId);
  const path = mosaicPath(project, captures);
  // A removed scene, which undo may bring back, still counts on the file as it is.
  if (!existsSync(path)) {
    const { source, bands } = await drawMosaic(project, captures, work.stage(0, 0.1));
    await writeMosaic(source, bands, path, work.stage(0.1, 0.9));
  }
  const [content] = await identify(project, [rasterInput(path)], work.stage(0.9, 0.9));
  if (!content) throw new InputError(`${path}: the file cannot be read.`);
  const info = await work.run(readInfo, describeFile(path));
  const { name } = readFlight(project, flightId);
  const [{ season, area, site, clues }] = captures;
  const names = listScenesOfFlight(project, flightId).map((scene) => scene.name);
  project.history.edit({ label: `the mosaic of ${name}`, screen: 'flights', itemId: flightId }, () =>
    addScene(project, {
      flightId,
      name: freeName(`${name} mosaic`, names),
      season,
      area,
      site,
      clues: { ...clues, position: null },
      files: [{ path, role: null, content }],
      gsd: null,
      preparation: { ...AS_STORED, mosaicOf: placesOf(captures) },
      info,
    }),
  );
  await completeHashes(project, work.stage(0.9, 1));
}
