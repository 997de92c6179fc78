import { rmSync } from 'node:fs';
import type { Database } from '#main/formats/sqlite';

const files = import.meta.glob<string>('./migrations/*/*.sql', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The SQL that brings a project to each format version: `migrations/<version>/`, a file per kind of record. */
export const MIGRATIONS: string[] = [];
for (const path of Object.keys(files).sort()) {
  const index = Number(path.split('/')[2]) - 1;
  MIGRATIONS[index] = (MIGRATIONS[index] ?? '') + files[path];
}

export function formatVersion(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

/** Brings the database up to date in one transaction, after saving a copy beside it. */
export function migrate(db: Database, migrations: string[] = MIGRATIONS): void {
  const version = formatVersion(db);
  if (version >= migrations.length) return;
  if (version > 0 && !db.memory) {
    const backup = `${db.name}.format-${version}.backup`;
    rmSync(backup, { force: true });
    db.prepare('VACUUM INTO ?').run(backup);
  }
  db.transaction(() => {
    // Read again under the lock: another instance may have got here first.
    for (const sql of migrations.slice(formatVersion(db))) db.exec(sql);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}
