import type { SourceFile } from '#main/formats/file-set';
import { fingerprint } from '#main/formats/fingerprint';
import { preparedSource } from '#main/formats/prepared-source';
import type { FlightClues } from '#main/shared/flights/flight';
import type { PanelShot } from '#main/shared/imagery/calibration';
import { InputError } from '#main/shared/input-error';
import { isEqual } from '#main/shared/merge';
import { inNaturalOrder } from '#main/shared/natural-order';
import type { Preparation } from '#main/shared/preparation';
import { AS_STORED } from '#main/shared/preparation';
import type { RasterInfo } from '#main/shared/raster';
import type { Scene, SceneSummary } from '#main/shared/scene';
import { counted } from '#main/shared/wording';
import { soundStamp } from './contents';
import type { Project } from './project';
import { fullPath, storedPath } from './stored-path';
import { IS_TARGET } from './views';

/** A file of a scene, by its place and its content's id. */
export interface SceneFile {
  path: string;
  role: string | null;
  content: number;
}

/** What a scene's prepared pixels are made from. */
export interface ScenePixels {
  files: SceneFile[];
  gsd: number | null;
  preparation: Preparation;
  info: RasterInfo;
}

export type NewScene = ScenePixels &
  Pick<Scene, 'flightId' | 'name' | 'season' | 'area' | 'site'> & { clues: FlightClues };

/** Of its info, only what the files' content leaves open counts: what sidecars and the band table say. A placement does not. */
export function revisionOf({
  files,
  preparation,
  info,
  gsd = null,
}: Pick<ScenePixels, 'preparation' | 'info'> & {
  gsd?: number | null;
  files: Omit<SceneFile, 'path'>[];
}): string {
  const bands = info.bands.map(({ name, wavelengthNm, widthNm, unit, scale, offset, bad }) => [
    name,
    wavelengthNm,
    widthNm,
    unit,
    scale,
    offset,
    bad,
  ]);
  const { noData, calibration, alignment } = preparation;
  return fingerprint([
    files.map(({ content, role }) => [content, role]),
    [noData, calibration, alignment?.warps ?? null],
    [bands, info.transform, info.epsg, info.placement ? gsd : info.gsd],
  ]);
}

const START = `coalesce(dated_at, (SELECT min(captured_at) FROM scenes AS others WHERE others.flight_id = flights.id AND others.is_removed = 0))`;
const COLUMNS = `scenes.id, scenes.name, flight_id AS flightId, flights.name AS flight, ${START} AS flownAt,
  season, area, site, captured_at AS capturedAt, revision`;
const WITH_FLIGHTS = 'scenes JOIN flights ON flights.id = flight_id';

function pixelColumns(pixels: ScenePixels): Record<string, unknown> {
  const { gsd, preparation, info } = pixels;
  return {
    gsd,
    preparation: JSON.stringify(preparation),
    info: JSON.stringify(info),
    revision: revisionOf(pixels),
  };
}

function addFiles(project: Project, sceneId: number, files: SceneFile[]): void {
  const insert = project.db.prepare(
    'INSERT INTO scene_files (scene_id, path, role, content_id) VALUES (?, ?, ?, ?)',
  );
  for (const { path, role, content } of files) insert.run(sceneId, storedPath(project, path), role, content);
}

/** Returns its id. */
export function addScene(project: Project, scene: NewScene): number {
  const { flightId, name, season, area, site, clues } = scene;
  const added = project.db
    .prepare(
      `INSERT INTO scenes (flight_id, name, season, area, site, captured_at, clues, gsd, preparation, info, revision)
       VALUES (@flightId, @name, @season, @area, @site, @capturedAt, @clues, @gsd, @preparation, @info, @revision)`,
    )
    .run({
      flightId,
      name,
      season,
      area,
      site,
      capturedAt: clues.capturedAt,
      clues: JSON.stringify(clues),
      ...pixelColumns(scene),
    });
  addFiles(project, Number(added.lastInsertRowid), scene.files);
  return Number(added.lastInsertRowid);
}

/** With the stamp that each has while it is sound. */
function listSceneFiles(project: Project, sceneId: number): (SceneFile & SourceFile)[] {
  return project.db
    .prepare<[number], SceneFile & { stamp: string; sidecars: string | null }>(
      `SELECT path, role, ${soundStamp('scene_files')} AS stamp, scene_files.content_id AS content, sidecars
       FROM scene_files LEFT JOIN seen_files USING (path) WHERE scene_id = ? ORDER BY id`,
    )
    .all(sceneId)
    .map((file) => ({
      ...file,
      path: fullPath(project, file.path),
      sidecars: JSON.parse(file.sidecars ?? '{}'),
    }));
}

export function saveSceneFiles(project: Project, sceneId: number, files: SceneFile[]): void {
  const plain = (list: SceneFile[]): unknown[] =>
    list.map(({ path, role, content }) => [path, role, content]);
  if (isEqual(plain(files), plain(listSceneFiles(project, sceneId)))) return;
  project.db.prepare('DELETE FROM scene_files WHERE scene_id = ?').run(sceneId);
  addFiles(project, sceneId, files);
}

/** A scene that was removed comes back. */
export function saveScenePixels(project: Project, id: number, pixels: ScenePixels): void {
  project.db
    .prepare(
      'UPDATE scenes SET gsd = @gsd, preparation = @preparation, info = @info, revision = @revision, is_removed = 0 WHERE id = @id',
    )
    .run({ id, ...pixelColumns(pixels) });
  saveSceneFiles(project, id, pixels.files);
}

export function renameScene({ db }: Project, id: number, name: string): void {
  db.prepare('UPDATE scenes SET name = ? WHERE id = ?').run(name, id);
}

export function saveSceneClues({ db }: Project, id: number, clues: FlightClues): void {
  db.prepare('UPDATE scenes SET captured_at = ?, clues = ? WHERE id = ?').run(
    clues.capturedAt,
    JSON.stringify(clues),
    id,
  );
}

export interface StoredScene extends Scene, ScenePixels {
  files: (SceneFile & SourceFile)[];
  clues: FlightClues;
  isRemoved: boolean;
}

type SceneRow = Omit<Scene, 'path' | 'preparation' | 'source' | 'info'> &
  Record<'preparation' | 'info' | 'clues', string> & { gsd: number | null; isRemoved: number };

/** Removed ones too. */
export function findScene(project: Project, id: number): StoredScene | undefined {
  const row = project.db
    .prepare<[number], SceneRow>(
      `SELECT ${COLUMNS}, gsd, preparation, info, clues, is_removed AS isRemoved FROM ${WITH_FLIGHTS} WHERE scenes.id = ?`,
    )
    .get(id);
  if (!row) return undefined;
  const files = listSceneFiles(project, id);
  const preparation: Preparation = { ...AS_STORED, ...JSON.parse(row.preparation) };
  return {
    ...row,
    files,
    path: files[0].path,
    preparation,
    source: preparedSource({ files, gsd: row.gsd }, preparation),
    info: JSON.parse(row.info),
    clues: JSON.parse(row.clues),
    isRemoved: row.isRemoved === 1,
  };
}

export function readScene(project: Project, id: number): StoredScene {
  const scene = findScene(project, id);
  if (!scene || scene.isRemoved) throw new InputError(`Scene ${id} is no longer in the project.`);
  return scene;
}

/** The scenes, removed ones too, that have a file of this content or at this path. */
export function scenesHolding(
  project: Project,
  { path, content = 0 }: { path: string; content?: number },
): number[] {
  return project.db
    .prepare<[number, string], number>(
      'SELECT DISTINCT scene_id FROM scene_files WHERE content_id = ? OR path = ? ORDER BY scene_id',
    )
    .pluck()
    .all(content, storedPath(project, path));
}

/** The scenes that have a transform. */
export function listPlacedScenes(project: Project): Scene[] {
  const ids = project.db
    .prepare<[], number>("SELECT id FROM scenes WHERE NOT is_removed AND info ->> 'transform' IS NOT NULL")
    .pluck()
    .all();
  return ids.map((id) => readScene(project, id));
}

export function listScenes({ db }: Project): SceneSummary[] {
  return db
    .prepare<[], Omit<SceneSummary, 'classNames'> & { classNames: string; panel: string | null }>(
      `SELECT ${COLUMNS}, count(views.id) AS targetCount,
         preparation ->> '$.calibration.quantity' AS quantity, preparation ->> 'panel' AS panel,
         json_group_array(DISTINCT class) FILTER (WHERE class IS NOT NULL) AS classNames
       FROM ${WITH_FLIGHTS} LEFT JOIN views ON scene_id = scenes.id AND ${IS_TARGET}
       WHERE NOT scenes.is_removed GROUP BY scenes.id`,
    )
    .all()
    .map(({ panel: text, ...row }) => {
      const panel: PanelShot | null = JSON.parse(text ?? 'null');
      const needsAlbedos = Boolean(panel?.radiances && !panel.albedos);
      return { ...row, classNames: JSON.parse(row.classNames), isPanel: panel !== null, needsAlbedos };
    })
    .sort((a, b) => inNaturalOrder(a.flight, b.flight) || inNaturalOrder(a.name, b.name));
}

/** They are only marked, and keep their views. */
export function removeScenes({ db, history }: Project, ids: number[]): void {
  history.edit(
    { label: `removing ${counted(ids.length, 'scene')}`, screen: 'visibility', sceneId: ids[0] },
    () =>
      db
        .prepare('UPDATE scenes SET is_removed = 1 WHERE id IN (SELECT value FROM json_each(?))')
        .run(JSON.stringify(ids)),
  );
}

export function listScenesOfFlight(project: Project, flightId: number): StoredScene[] {
  const ids = project.db
    .prepare<[number], number>(
      'SELECT id FROM scenes WHERE flight_id = ? AND NOT is_removed ORDER BY captured_at, name',
    )
    .pluck()
    .all(flightId);
  return ids.map((id) => readScene(project, id));
}
