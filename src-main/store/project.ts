import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { fingerprint } from '#main/formats/fingerprint';
import { type Database, openDatabase } from '#main/formats/sqlite';
import { InputError, messageOf } from '#main/shared/input-error';
import { History } from './history';
import { formatVersion, MIGRATIONS, migrate } from './migrate';

export const DATABASE_FILE = 'project.bandsight';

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
    prepare();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function openForWriting(path: string): Database {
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
  // Bytes 18 and 19 of the header tell the journal mode, and 1 is the one that needs no files.
  const db = openDatabase(readFileSync(path).fill(1, 18, 20));
  return prepared(db, () => migrate(db, MIGRATIONS, dirname(path)));
}

/** Opens the project in a folder, making it if need be. A message calls it `shownAs`. */
export function openProject(path: string, shownAs: string = resolve(path)): Project {
  const folder = resolve(path);
  mkdirSync(folder, { recursive: true });
  const file = join(folder, DATABASE_FILE);
  const project = {
    id: fingerprint(folder),
    name: basename(folder),
    folder,
    resultsFolder: join(folder, 'results'),
  };
  const opened = (db: Database, cacheFolder: string, isReadOnly: boolean): Project => ({
    ...project,
    cacheFolder,
    isReadOnly,
    db,
    history: new History(db, isReadOnly),
  });
  try {
    try {
      return opened(openForWriting(file), join(folder, 'cache'), false);
    } catch (error) {
      if (
        !isProject(folder) ||
        !/^SQLITE_(READONLY|CANTOPEN)/.test(`${(error as NodeJS.ErrnoException).code}`)
      )
        throw error;
      const cacheFolder = join(envPaths('bandsight', { suffix: '' }).cache, project.id);
      return opened(openForReading(file), cacheFolder, true);
    }
  } catch (error) {
    throw new InputError(`${shownAs}: the project cannot be opened: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}
