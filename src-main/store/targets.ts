import { fingerprint } from '#main/formats/fingerprint';
import type { Target, TargetShape } from '#main/shared/target';
import { ensureClass } from './classes';
import type { Project } from './project';

/** In the order in which they were marked. */
export function listTargets({ db }: Project, sceneId: number): Target[] {
  return db
    .prepare<[number], Omit<Target, 'outline'> & { outline: string }>(
      'SELECT id, scene_id AS sceneId, class AS className, note, outline FROM targets WHERE scene_id = ? ORDER BY id',
    )
    .all(sceneId)
    .map((row) => ({ ...row, outline: JSON.parse(row.outline) }));
}

/** Returns the new target's id. */
export function addTarget(
  project: Project,
  sceneId: number,
  { className, outline }: TargetShape,
  note: string = '',
): number {
  ensureClass(project, className);
  const added = project.db
    .prepare('INSERT INTO targets (scene_id, class, note, outline) VALUES (?, ?, ?, ?)')
    .run(sceneId, className, note, JSON.stringify(outline));
  return Number(added.lastInsertRowid);
}

/** Changes the target of that id, or adds one, which may be a removed one coming back. Returns its id. */
export function saveTarget(
  project: Project,
  sceneId: number,
  { id, className, note, outline }: TargetShape & { id?: number; note: string },
): number {
  if (id === undefined) return addTarget(project, sceneId, { className, outline }, note);
  ensureClass(project, className);
  project.db
    .prepare(
      `INSERT INTO targets (id, scene_id, class, note, outline) VALUES (@id, @sceneId, @className, @note, @outline)
       ON CONFLICT (id) DO UPDATE SET class = @className, note = @note, outline = @outline WHERE scene_id = @sceneId`,
    )
    .run({ id, sceneId, className, note, outline: JSON.stringify(outline) });
  return id;
}

export function removeTargets({ db }: Project, sceneId: number, ids: number[]): void {
  db.prepare('DELETE FROM targets WHERE scene_id = ? AND id IN (SELECT value FROM json_each(?))').run(
    sceneId,
    JSON.stringify(ids),
  );
}

/**
 * Brings a scene's targets into line with its label file. Shapes new to the file are added, and those gone from
 * it are removed. Whatever the analyst has drawn, edited, noted or deleted stays that way.
 */
export function syncLabelledTargets(
  project: Project,
  sceneId: number,
  shapes: TargetShape[],
  colours: Record<string, string>,
): void {
  const { db } = project;
  const printOf = ({ className, outline }: TargetShape): string => fingerprint([className, outline]);
  const before = new Map(
    db
      .prepare<[number], [string, number]>(
        'SELECT fingerprint, target_id FROM imported_shapes WHERE scene_id = ?',
      )
      .raw()
      .all(sceneId),
  );
  const now = new Map(shapes.map((shape) => [printOf(shape), shape]));
  for (const target of listTargets(project, sceneId)) {
    const print = printOf(target);
    if (before.get(print) !== target.id || now.has(print) || target.note) continue;
    db.prepare('DELETE FROM targets WHERE id = ?').run(target.id);
    db.prepare('DELETE FROM imported_shapes WHERE target_id = ?').run(target.id);
  }
  for (const [print, shape] of now) {
    if (before.has(print)) continue;
    ensureClass(
      project,
      shape.className,
      Object.hasOwn(colours, shape.className) ? colours[shape.className] : undefined,
    );
    db.prepare('INSERT INTO imported_shapes VALUES (?, ?, ?)').run(
      sceneId,
      print,
      addTarget(project, sceneId, shape),
    );
  }
}
