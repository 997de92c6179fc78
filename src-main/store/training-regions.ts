import type { StoredRegion, TrainingRegion } from '#main/shared/classification/classification';
import { atomically, type Project } from './project';

export function listRegions({ db }: Project, sceneId: number): StoredRegion[] {
  return db
    .prepare<[number], { id: number; className: string; outline: string }>(
      'SELECT id, class AS className, outline FROM training_regions WHERE scene_id = ? ORDER BY id',
    )
    .all(sceneId)
    .map((row) => ({ ...row, outline: JSON.parse(row.outline) }));
}

/** Removes some regions and saves others, all or none. A region that has an id keeps it. Returns the ids. */
export function changeRegions(
  project: Project,
  sceneId: number,
  remove: number[],
  save: (TrainingRegion & { id?: number })[],
): number[] {
  const { db } = project;
  const insert = db.prepare('INSERT OR REPLACE INTO training_regions VALUES (?, ?, ?, ?)');
  return atomically(project, () => {
    db.prepare(
      'DELETE FROM training_regions WHERE scene_id = ? AND id IN (SELECT value FROM json_each(?))',
    ).run(sceneId, JSON.stringify(remove));
    return save.map(({ id = null, className, outline }) =>
      Number(insert.run(id, sceneId, className, JSON.stringify(outline)).lastInsertRowid),
    );
  });
}
