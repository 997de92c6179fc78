import type { StoredRegion, TrainingRegion } from '#main/shared/classification/classification';
import type { Project } from './project';

export function listRegions({ db }: Project, sceneId: number): StoredRegion[] {
  return db
    .prepare<[number], { id: number; className: string; outline: string }>(
      'SELECT id, class AS className, outline FROM training_regions WHERE scene_id = ? ORDER BY id',
    )
    .all(sceneId)
    .map((row) => ({ ...row, outline: JSON.parse(row.outline) }));
}

/** Returns its id. */
export function addRegion({ db }: Project, sceneId: number, { className, outline }: TrainingRegion): number {
  const insert = db.prepare('INSERT INTO training_regions (scene_id, class, outline) VALUES (?, ?, ?)');
  return Number(insert.run(sceneId, className, JSON.stringify(outline)).lastInsertRowid);
}

/** Changes only the fields that are given. */
export function changeRegion(
  { db }: Project,
  id: number,
  { className, outline }: Partial<TrainingRegion>,
): void {
  db.prepare(
    'UPDATE training_regions SET class = coalesce(?, class), outline = coalesce(?, outline) WHERE id = ?',
  ).run(className ?? null, outline ? JSON.stringify(outline) : null, id);
}

export function removeRegion({ db }: Project, id: number): void {
  db.prepare('DELETE FROM training_regions WHERE id = ?').run(id);
}
