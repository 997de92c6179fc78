import type { Candidate, DetectorMethod, Verdict } from '#main/shared/detection/detection';
import type { Outline, Target, TargetShape, ViewOrigin } from '#main/shared/target';
import { ensureClass } from './classes';
import type { Project } from './project';

/** The last search that found a view. It is current while `key` is. */
export interface Search {
  /** A detector, or the comparison of two flights. */
  method: DetectorMethod | 'change';
  bands: string[] | null;
  key: string;
}

/** A view as its scene's label file last gave it. Only its fingerprint is known where format 1 had lost the shape. */
export interface LabelledShape {
  print: string;
  shape: TargetShape | null;
}

/** An outline in one scene, whether drawn, imported or detected. */
export interface View {
  id: number;
  sceneId: number;
  origin: ViewOrigin;
  verdict: Verdict;
  /** Null until it is first confirmed. */
  className: string | null;
  note: string;
  outline: Outline;
  objectId: number | null;
  /** Shared by the views that a search merged. */
  sightingId: number | null;
  labelled: LabelledShape | null;
  search: Search | null;
  found: Omit<Candidate, 'outline'> | null;
  isRemoved: boolean;
}

export type ViewFields = Partial<Omit<View, 'id' | 'sceneId'>>;

const COLUMN_OF: Record<keyof ViewFields, string> = {
  origin: 'origin',
  verdict: 'verdict',
  className: 'class',
  note: 'note',
  outline: 'outline',
  objectId: 'object_id',
  sightingId: 'sighting_id',
  labelled: 'labelled',
  search: 'search',
  found: 'found',
  isRemoved: 'is_removed',
};
const FIELDS = Object.keys(COLUMN_OF) as (keyof ViewFields)[];
const SELECT = `SELECT id, scene_id AS sceneId, ${FIELDS.map((field) => `${COLUMN_OF[field]} AS ${field}`)} FROM views`;

/** SQL that is true of a target. */
export const IS_TARGET = "verdict = 'confirmed' AND views.is_removed = 0";

type JsonField = 'outline' | 'labelled' | 'search' | 'found';
type ViewRow = Omit<View, JsonField | 'isRemoved'> & Record<JsonField, string> & { isRemoved: number };

function selectViews({ db }: Project, where: string, id: number): View[] {
  return db
    .prepare<[number], ViewRow>(`${SELECT} WHERE ${where} ORDER BY id`)
    .all(id)
    .map((row) => ({
      ...row,
      outline: JSON.parse(row.outline),
      labelled: JSON.parse(row.labelled),
      search: JSON.parse(row.search),
      found: JSON.parse(row.found),
      isRemoved: row.isRemoved === 1,
    }));
}

/** Removed ones too, in the order in which they were made. */
export function listViews(project: Project, sceneId: number): View[] {
  return selectViews(project, 'scene_id = ?', sceneId);
}

const IS_JUDGED = "verdict != 'open' AND NOT views.is_removed";

export function listJudgedViews(project: Project, sceneId: number): View[] {
  return selectViews(project, `scene_id = ? AND ${IS_JUDGED}`, sceneId);
}

/** The scenes of a flight in which any view has a verdict. */
export function judgedSceneIds({ db }: Project, flightId: number): number[] {
  return db
    .prepare<[number], number>(
      `SELECT DISTINCT scene_id FROM views JOIN scenes ON scenes.id = scene_id
       WHERE flight_id = ? AND NOT scenes.is_removed AND ${IS_JUDGED}`,
    )
    .pluck()
    .all(flightId);
}

export function findView(project: Project, id: number): View | undefined {
  return selectViews(project, 'id = ?', id)[0];
}

/** In the order in which they were made. */
export function listTargets({ db }: Project, sceneId: number): Target[] {
  return db
    .prepare<[number], Omit<Target, 'outline'> & { outline: string }>(
      `SELECT id, scene_id AS sceneId, class AS className, note, outline FROM views WHERE scene_id = ? AND ${IS_TARGET} ORDER BY id`,
    )
    .all(sceneId)
    .map((row) => ({ ...row, outline: JSON.parse(row.outline) }));
}

/** The columns and values of the fields that are given. */
function toColumns(fields: ViewFields): { columns: string[]; values: unknown[] } {
  const given = FIELDS.filter((field) => fields[field] !== undefined);
  const stored = (value: unknown): unknown =>
    typeof value === 'boolean'
      ? Number(value)
      : typeof value === 'object' && value !== null
        ? JSON.stringify(value)
        : value;
  return {
    columns: given.map((field) => COLUMN_OF[field]),
    values: given.map((field) => stored(fields[field])),
  };
}

/** Returns its id. */
export function addView(
  project: Project,
  sceneId: number,
  fields: ViewFields & Pick<View, 'origin' | 'verdict' | 'outline'>,
): number {
  if (fields.className) ensureClass(project, fields.className);
  const { columns, values } = toColumns(fields);
  const insert = project.db.prepare(
    `INSERT INTO views (scene_id, ${columns}) VALUES (?, ${columns.map(() => '?')})`,
  );
  return Number(insert.run(sceneId, values).lastInsertRowid);
}

/** Changes only the fields that are given. */
export function changeView(project: Project, id: number, fields: ViewFields): void {
  if (fields.className) ensureClass(project, fields.className);
  const { columns, values } = toColumns(fields);
  if (columns.length)
    project.db
      .prepare(`UPDATE views SET ${columns.map((column) => `${column} = ?`)} WHERE id = ?`)
      .run(values, id);
}

/** Its outline must be given in the new scene's pixels too. */
export function moveView({ db }: Project, id: number, sceneId: number): void {
  db.prepare('UPDATE views SET scene_id = ? WHERE id = ?').run(sceneId, id);
}

/** Drops a scene's candidates on one list that nobody has touched, which a new search replaces. */
export function dropUntouchedCandidates({ db }: Project, sceneId: number, list: string | null = null): void {
  db.prepare(
    `DELETE FROM views WHERE scene_id = ? AND verdict = 'open' AND class IS NULL AND note = ''
     AND (SELECT list FROM sightings WHERE id = sighting_id) IS ?`,
  ).run(sceneId, list);
}
