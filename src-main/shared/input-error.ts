/** A fault in what the user gave us. The message names the file or value, and the cause. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'not a folder',
  EISDIR: 'a folder, where a file was expected',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EBUSY: 'it is open in another program',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the disk does not take a file this large',
  SQLITE_FULL: 'the disk is full, so the project was not changed',
  SQLITE_IOERR: 'the disk is full or failing, so the project was not changed',
  SQLITE_CORRUPT: 'the project’s database is damaged',
  SQLITE_NOTADB: 'the project’s database is damaged',
  SQLITE_READONLY: 'the project is read-only, so it was not changed',
};

/** The message for a fault that the user can put right, or null where the fault is ours. */
export function userMessage(error: unknown): string | null {
  if (error instanceof InputError) return error.message;
  const { code, path } = (error ?? {}) as { code?: string; path?: string };
  // SQLite adds detail to a code, as in SQLITE_IOERR_WRITE.
  const cause = SYSTEM_CAUSES[String(code).replace(/^(SQLITE_[A-Z]+)_.*/, '$1')];
  if (cause === undefined) return null;
  return path ? `${path}: ${cause}.` : `${cause[0].toUpperCase()}${cause.slice(1)}.`;
}

export function messageOf(error: unknown): string {
  return userMessage(error) ?? (error instanceof Error ? error.message : String(error));
}

/** The same, to stand within a sentence. */
export function clauseOf(error: unknown): string {
  return messageOf(error).replace(/^The /, 'the ').replace(/\.$/, '');
}
