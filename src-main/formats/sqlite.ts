import type Sqlite from 'better-sqlite3';
import { requireNow } from '#main/require-now';
import { InputError } from '#main/shared/input-error';

export type Database = Sqlite.Database;

function driver(): typeof Sqlite {
  // Version 13 needs Node-API 10, and crashes the process on Node 20.
  if (Number(process.versions.napi) >= 10) return requireNow('better-sqlite3');
  try {
    return requireNow('better-sqlite3-node20');
  } catch {
    throw new InputError(
      'SQLite for Node 20 is not built. Use Node 22, or install a C++ compiler and run npm install.',
    );
  }
}

export function openDatabase(path: string | Buffer, options: Sqlite.Options = {}): Database {
  return new (driver())(path, options);
}

/** A database in memory, from the bytes of one. They are changed. */
export function openCopy(bytes: Buffer): Database {
  // Bytes 18 and 19 of the header tell the journal mode, and 1 is the one that needs no files.
  return openDatabase(bytes.fill(1, 18, 20));
}
