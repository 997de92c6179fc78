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
