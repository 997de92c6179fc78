import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { renameWhenFreeSync } from '#main/formats/change-files';
import type { Database } from '#main/formats/sqlite';
import { toFormat2 } from './migrations/002/to-format-2';

const files = import.meta.glob<string>('./migrations/*/*.sql', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The tables that a format brings: `migrations/<format>/`, a file for each kind of record. */
function tablesOf(format: number): string {
  const paths = Object.keys(files).filter((path) => Number(path.split('/')[2]) === format);
  return paths
    .sort()
    .map((path) => files[path])
    .join('');
}

/** SQL, or code where records must be rebuilt. `folder` is the project's. */
type Migration = string | ((db: Database, folder: string) => void);

/** What brings a project to each format version, from the first. */
export const MIGRATIONS: Migration[] = [tablesOf(1), (db, folder) => toFormat2(db, folder, tablesOf(2))];

export function formatVersion(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

/** Brings the database up to date in one transaction, after saving a copy beside it. */
export function migrate(
  db: Database,
  migrations: Migration[] = MIGRATIONS,
  folder: string = dirname(db.name),
): void {
  const version = formatVersion(db);
  if (version >= migrations.length) return;
  if (version > 0 && !db.memory) {
    const partial = join(folder, '.backup.partial');
    rmSync(partial, { force: true });
    db.prepare('VACUUM INTO ?').run(partial);
    renameWhenFreeSync(partial, `${db.name}.format-${version}.backup`);
  }
  // Dropping a table that has been rebuilt would otherwise delete what refers to it.
  db.pragma('foreign_keys = OFF');
  try {
    db.transaction(() => {
      // Read again under the lock: another instance may have got here first.
      for (const step of migrations.slice(formatVersion(db)))
        typeof step === 'string' ? db.exec(step) : step(db, folder);
      db.pragma(`user_version = ${migrations.length}`);
    }).immediate();
  } finally {
    db.pragma('foreign_keys = ON');
  }
}
