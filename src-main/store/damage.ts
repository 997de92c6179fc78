import type { Database } from '#main/formats/sqlite';
import { InputError } from '#main/shared/input-error';

/** Text up to this long may have come from a Shapefile that pads its cells with NUL. */
const PADDED_BYTES = 255;

export function damaged(): InputError {
  return new InputError('the project’s database is damaged');
}

/** Reads every page's structure, which is quick enough for each opening. */
export function checkPages(db: Database): void {
  if (db.pragma('quick_check(1)', { simple: true }) !== 'ok') throw damaged();
}

/** Also compares each index with its table, and looks for text that has been wiped, which SQLite does not notice. */
export function checkContents(db: Database): void {
  if (db.pragma('integrity_check(1)', { simple: true }) !== 'ok') throw damaged();
  // Ours are temporary. One that is stored would run whenever a record changes.
  if (db.prepare("SELECT 1 FROM main.sqlite_schema WHERE type IN ('trigger', 'view')").get()) throw damaged();
  const columns = db
    .prepare<[], [string, string]>(
      `SELECT tables.name, columns.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
       WHERE tables.type = 'table' AND columns.type = 'TEXT'`,
    )
    .raw()
    .all();
  const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
  for (const [table, column] of columns) {
    const bytes = `CAST(${quoted(column)} AS BLOB)`;
    const wiped = `SELECT 1 FROM ${quoted(table)} WHERE length(${bytes}) > ${PADDED_BYTES} AND instr(${bytes}, zeroblob(4))`;
    if (db.prepare(wiped).get()) throw damaged();
  }
}
