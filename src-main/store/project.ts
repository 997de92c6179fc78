import { existsSync, mkdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { type Database, openDatabase } from '#main/formats/sqlite';
import { InputError, messageOf } from '#main/model/input-error';
import { formatVersion, MIGRATIONS, migrate } from './migrate';

const DATABASE_FILE = 'project.bandsight';

/** A folder with one database, `results/` for result files, and `cache/`, which may be deleted at any time. */
export interface Project {
  name: string;
  folder: string;
  resultsFolder: string;
  cacheFolder: string;
  db: Database;
}

export function isProject(folder: string): boolean {
  return existsSync(join(folder, DATABASE_FILE));
}

function prepare(db: Database): void {
  const version = formatVersion(db);
  if (version > MIGRATIONS.length) {
    throw new InputError(
      `made by a newer Bandsight (format ${version}; this one reads up to ${MIGRATIONS.length})`,
    );
  }
  db.pragma('journal_mode = WAL');
  // An edit that was acknowledged survives a flat battery too.
  db.pragma('synchronous = FULL');
  db.pragma('foreign_keys = ON');
  migrate(db);
}

/** Opens the project in a folder, making it if need be. */
export function openProject(path: string): Project {
  const folder = resolve(path);
  mkdirSync(folder, { recursive: true });
  let db: Database | undefined;
  try {
    db = openDatabase(join(folder, DATABASE_FILE));
    prepare(db);
  } catch (error) {
    db?.close();
    throw new InputError(`${folder}: the project cannot be opened: ${messageOf(error).replace(/\.$/, '')}.`);
  }
  return {
    name: basename(folder),
    folder,
    resultsFolder: join(folder, 'results'),
    cacheFolder: join(folder, 'cache'),
    db,
  };
}

/** Runs `change` as one transaction: all of it is saved, or none. */
export function atomically<T>({ db }: Project, change: () => T): T {
  return db.transaction(change).immediate();
}
