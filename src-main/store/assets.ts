import { atomically, type Project } from './project';

/** Asset names by target id. */
export function readAssetLinks({ db }: Project): Map<number, string> {
  return new Map(
    db
      .prepare<[], [number, string]>('SELECT target_id, asset FROM asset_links ORDER BY target_id')
      .raw()
      .all(),
  );
}

/** A null asset unlinks its target. */
export function saveAssetLinks(project: Project, links: { targetId: number; asset: string | null }[]): void {
  const link = project.db.prepare(
    'INSERT OR REPLACE INTO asset_links SELECT id, ? FROM targets WHERE id = ?',
  );
  const unlink = project.db.prepare('DELETE FROM asset_links WHERE target_id = ?');
  atomically(project, () => {
    for (const { targetId, asset } of links) {
      if (asset === null) unlink.run(targetId);
      else link.run(asset, targetId);
    }
  });
}
