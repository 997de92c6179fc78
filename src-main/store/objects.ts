import type { GroundObject } from '#main/shared/target';
import { counted } from '#main/shared/wording';
import type { Project } from './project';
import { IS_TARGET } from './views';

export type StoredObject = Omit<GroundObject, 'position' | 'errorM'>;

/** Those that have a target, by name. */
export function listStoredObjects({ db }: Project): StoredObject[] {
  return db
    .prepare<[], Pick<GroundObject, 'id' | 'name' | 'kind'> & { isOwn: number; viewIds: string }>(
      `SELECT objects.id, objects.name, kind, is_own AS isOwn, json_group_array(views.id ORDER BY views.id) AS viewIds
       FROM objects JOIN views ON object_id = objects.id JOIN scenes ON scenes.id = scene_id
       WHERE ${IS_TARGET} AND NOT scenes.is_removed GROUP BY objects.id ORDER BY objects.name`,
    )
    .all()
    .map((row) => ({ ...row, isOwn: row.isOwn === 1, viewIds: JSON.parse(row.viewIds) }));
}

/** The name of each linked target's object, by the target's id. */
export function objectNames(project: Project): Map<number, string> {
  return new Map(listStoredObjects(project).flatMap(({ name, viewIds }) => viewIds.map((id) => [id, name])));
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
