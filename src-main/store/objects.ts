import type { ObjectKind, ViewMarks } from '#main/shared/target';
import { counted } from '#main/shared/wording';
import type { Project } from './project';
import { IS_TARGET } from './views';

export interface MarkedView extends ViewMarks {
  id: number;
  className: string;
  objectId: number | null;
  sightingId: number | null;
}

/** Every target, with what has been said of the thing in it. */
export function listViewMarks({ db }: Project): MarkedView[] {
  return db
    .prepare<[], Omit<MarkedView, 'isOwn' | 'isImported'> & { isOwn: number | null; isImported: number }>(
      `SELECT views.id, class AS className, object_id AS objectId, objects.name AS linkedTo, kind, is_own AS isOwn,
         sighting_id AS sightingId, origin = 'imported' AS isImported
       FROM views LEFT JOIN objects ON object_id = objects.id JOIN scenes ON scenes.id = scene_id
       WHERE ${IS_TARGET} AND NOT scenes.is_removed ORDER BY views.id`,
    )
    .all()
    .map((row) => ({
      ...row,
      isOwn: row.isOwn === null ? null : row.isOwn === 1,
      isImported: row.isImported === 1,
    }));
}

/** Says of the things in some views what kind they are, or whether they are our own. */
export function markViews(
  { db, history }: Project,
  { targetIds, kind, isOwn }: { targetIds: number[]; kind?: ObjectKind; isOwn?: boolean },
): void {
  const as = kind ? `the kind “${kind}”` : `${isOwn ? '' : 'not '}ours`;
  const update = db.prepare(
    'UPDATE views SET kind = coalesce(?, kind), is_own = coalesce(?, is_own) WHERE id = ?',
  );
  history.edit({ label: `marking ${counted(targetIds.length, 'view')} as ${as}`, screen: 'grading' }, () => {
    for (const id of targetIds) update.run(kind ?? null, isOwn === undefined ? null : Number(isOwn), id);
  });
}

/** Links views to the objects of these names, which are made if need be. A null name unlinks its view. */
export function linkViews(project: Project, links: { targetId: number; asset: string | null }[]): void {
  const { db, history } = project;
  const label = `${links.some(({ asset }) => asset) ? 'linking' : 'unlinking'} ${counted(links.length, 'view')}`;
  history.edit({ label, screen: 'grading' }, () => {
    for (const { targetId, asset } of links) {
      if (asset !== null)
        db.prepare('INSERT INTO objects (name) VALUES (?) ON CONFLICT DO NOTHING').run(asset);
      db.prepare('UPDATE views SET object_id = (SELECT id FROM objects WHERE name = ?) WHERE id = ?').run(
        asset,
        targetId,
      );
    }
  });
}
