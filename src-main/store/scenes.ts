import { fingerprint } from '#main/formats/fingerprint';
import { InputError } from '#main/model/input-error';
import type { Scene, SceneSummary } from '#main/model/scene';
import type { Project } from './project';

type SceneRow = Omit<Scene, 'source' | 'info'> & { source: string; info: string };

const ORIGIN = 'flight, season, area, site, captured_at AS capturedAt';
const inNaturalOrder = new Intl.Collator('en', { numeric: true }).compare;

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

export function readScene({ db }: Project, id: number): Scene {
  const row = db
    .prepare<[number], SceneRow>(`SELECT id, name, path, ${ORIGIN}, source, info FROM scenes WHERE id = ?`)
    .get(id);
  if (!row) throw new InputError(`Scene ${id} is no longer in the project.`);
  return { ...row, source: JSON.parse(row.source), info: JSON.parse(row.info) };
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
