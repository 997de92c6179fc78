import { fingerprint } from '#main/formats/fingerprint';
import { InputError } from '#main/shared/input-error';
import { inNaturalOrder } from '#main/shared/natural-order';
import type { Scene, SceneSummary } from '#main/shared/scene';
import { atomically, type Project } from './project';

type SceneRow = Omit<Scene, 'source' | 'info'> & { source: string; info: string };

const ORIGIN = 'flight, season, area, site, captured_at AS capturedAt';

/** Adds the scene, or updates the one from the same file, which keeps its name and flight. Returns its id. */
export function saveScene({ db }: Project, scene: Omit<Scene, 'id'>): number {
  const { path, name, flight, season, area, site, capturedAt, source, info } = scene;
  const json = { revision: fingerprint(source), source: JSON.stringify(source), info: JSON.stringify(info) };
  return db
    .prepare<object, number>(
      `INSERT INTO scenes (path, name, flight, season, area, site, captured_at, revision, source, info)
       VALUES (@path, @name, @flight, @season, @area, @site, @capturedAt, @revision, @source, @info)
       ON CONFLICT (path) DO UPDATE SET revision = @revision, source = @source, info = @info
       RETURNING id`,
    )
    .pluck()
    .get({ path, name, flight, season, area, site, capturedAt, ...json }) as number;
}

export function updateScene(
  { db }: Project,
  { id, path, source, info }: Pick<Scene, 'id' | 'path' | 'source' | 'info'>,
): void {
  if (db.prepare('SELECT 1 FROM scenes WHERE path = ? AND id != ?').get(path, id))
    throw new InputError(`${path}: already another scene of the project.`);
  db.prepare('UPDATE scenes SET path = ?, revision = ?, source = ?, info = ? WHERE id = ?').run(
    path,
    fingerprint(source),
    JSON.stringify(source),
    JSON.stringify(info),
    id,
  );
}

/** The same pixels in another place: what was current for the scene stays current. */
export function moveScene(project: Project, scene: Parameters<typeof updateScene>[1]): void {
  atomically(project, () => {
    for (const table of ['candidates', 'class_maps']) {
      project.db
        .prepare(
          `UPDATE ${table} SET revision = ? WHERE (scene_id, revision) = (SELECT id, revision FROM scenes WHERE id = ?)`,
        )
        .run(fingerprint(scene.source), scene.id);
    }
    updateScene(project, scene);
  });
}

/** The scenes that have a transform. */
export function listPlacedScenes(project: Project): Scene[] {
  const ids = project.db
    .prepare<[], number>("SELECT id FROM scenes WHERE info ->> 'transform' IS NOT NULL")
    .pluck()
    .all();
  return ids.map((id) => readScene(project, id));
}

export function readScene({ db }: Project, id: number): Scene {
  const row = db
    .prepare<[number], SceneRow>(`SELECT id, name, path, ${ORIGIN}, source, info FROM scenes WHERE id = ?`)
    .get(id);
  if (!row) throw new InputError(`Scene ${id} is no longer in the project.`);
  return { ...row, source: JSON.parse(row.source), info: JSON.parse(row.info) };
}

export function findScene(project: Project, path: string): Scene | undefined {
  const id = project.db.prepare<[string], number>('SELECT id FROM scenes WHERE path = ?').pluck().get(path);
  return id === undefined ? undefined : readScene(project, id);
}

export function listScenes({ db }: Project): SceneSummary[] {
  return db
    .prepare<[], Omit<SceneSummary, 'classNames'> & { classNames: string }>(
      `SELECT scenes.id, name, ${ORIGIN}, revision, count(targets.id) AS targetCount,
         json_group_array(DISTINCT class) FILTER (WHERE class IS NOT NULL) AS classNames
       FROM scenes LEFT JOIN targets ON scene_id = scenes.id GROUP BY scenes.id`,
    )
    .all()
    .map((row) => ({ ...row, classNames: JSON.parse(row.classNames) }))
    .sort((a, b) => inNaturalOrder(a.flight, b.flight) || inNaturalOrder(a.name, b.name));
}

export function removeScenes({ db }: Project, ids: number[]): void {
  db.prepare('DELETE FROM scenes WHERE id IN (SELECT value FROM json_each(?))').run(JSON.stringify(ids));
}
