import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { makeFolder, renameWhenFreeSync } from '#main/formats/change-files';
import { fingerprint } from '#main/formats/fingerprint';
import { placeName, realPlace } from '#main/formats/paths';
import { type Database, openCopy, openDatabase } from '#main/formats/sqlite';
import { clauseOf, InputError } from '#main/shared/input-error';
import { DATABASE_FILE } from '#main/shared/project-naming';
import { checkPages, damaged } from './damage';
import { History } from './history';
import { formatVersion, MIGRATIONS, migrate } from './migrate';

/** A folder with one database, `results/` for result files, and `cache/`, which may be deleted at any time. */
export interface Project {
  /** What a request calls it by. */
  id: string;
  name: string;
  folder: string;
  resultsFolder: string;
  cacheFolder: string;
  isReadOnly: boolean;
  db: Database;
  history: History;
}

export function isProject(folder: string): boolean {
  return existsSync(join(folder, DATABASE_FILE));
}

function refuseNewer(db: Database): void {
  const version = formatVersion(db);
  if (version > MIGRATIONS.length) {
    throw new InputError(
      `made by a newer Bandsight (format ${version}; this one reads up to ${MIGRATIONS.length})`,
    );
  }
}

/** Closes the database again if `prepare` fails. */
function prepared(db: Database, prepare: () => void): Database {
  try {
    refuseNewer(db);
    // A database is whole before it gets its name, so one with no tables has lost them.
    if (formatVersion(db) === 0) throw damaged();
    checkPages(db);
    prepare();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function emptyDatabase(folder: string): Database {
  const db = openDatabase(':memory:');
  migrate(db, MIGRATIONS, folder);
  return db;
}

function createDatabase(path: string): void {
  const partial = join(dirname(path), `.${process.pid}.partial`);
  const db = emptyDatabase(dirname(path));
  try {
    writeFileSync(partial, db.serialize(), { flush: true });
    // Another instance may have got here first.
    if (!existsSync(path)) renameWhenFreeSync(partial, path);
  } catch (error) {
    throw Object.assign(error as Error, { path: undefined });
  } finally {
    db.close();
    rmSync(partial, { force: true });
  }
}

function openForWriting(path: string): Database {
  if (!existsSync(path)) createDatabase(path);
  // SQLite would take it for a new one, and delete its journal.
  if (statSync(path).size === 0) throw damaged();
  const db = openDatabase(path);
  return prepared(db, () => {
    db.pragma('journal_mode = WAL');
    // An edit that was acknowledged survives a flat battery too.
    db.pragma('synchronous = FULL');
    db.pragma('foreign_keys = ON');
    migrate(db);
    // A file that may not be written is noticed only at its first write.
    db.exec('BEGIN IMMEDIATE; COMMIT');
  });
}

/** A copy in memory. SQLite cannot read a WAL database in place without writing beside it. */
function openForReading(path: string): Database {
  if (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size) {
    throw new InputError(
      'it is read-only, and was copied while it was open. Copy it to a folder that can be written',
    );
  }
  const db = openCopy(readFileSync(path));
  return prepared(db, () => migrate(db, MIGRATIONS, dirname(path)));
}

function projectOf(folder: string, db: Database, isReadOnly: boolean): Project {
  const id = fingerprint(folder);
  return {
    id,
    name: placeName(folder),
    folder,
    resultsFolder: join(folder, 'results'),
    cacheFolder: isReadOnly ? join(envPaths('bandsight', { suffix: '' }).cache, id) : join(folder, 'cache'),
    isReadOnly,
    db,
    history: new History(db, isReadOnly),
  };
}

/** An empty project that lies nowhere and takes no edits, for when no other can be opened. */
export function standInProject(folder: string): Project {
  return projectOf(folder, emptyDatabase(folder), true);
}

/** Opens the project in a folder, making it if need be. A message calls it `shownAs`. */
export function openProject(path: string, shownAs: string = resolve(path)): Project {
  // Imagery is found by its real path, and a project must be the same one however it is spelt.
  const folder = realPlace(path);
  const file = join(folder, DATABASE_FILE);
  try {
    makeFolder(folder);
    try {
      return projectOf(folder, openForWriting(file), false);
    } catch (error) {
      if (!/^SQLITE_(READONLY|CANTOPEN)/.test(`${(error as NodeJS.ErrnoException).code}`)) throw error;
      return projectOf(folder, openForReading(file), true);
    }
  } catch (error) {
    throw new InputError(`${shownAs}: the project cannot be opened: ${clauseOf(error)}.`);
  }
}
