import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** Writes under a hidden name and then renames, so that a kill or a full disk leaves no partial file. */
export async function writeWhole<T>(path: string, write: (temporary: string) => Promise<T>): Promise<T> {
  await mkdir(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}.partial`);
  try {
    const result = await write(temporary);
    await rename(temporary, path);
    return result;
  } catch (error) {
    await rm(temporary, { force: true, recursive: true });
    const fault = error as NodeJS.ErrnoException;
    if (fault.code && (fault.path ?? temporary) === temporary) fault.path = path;
    throw error;
  }
}

export function writeWholeFile(path: string, data: string | Uint8Array): Promise<void> {
  return writeWhole(path, (temporary) => writeFile(temporary, data, { flush: true }));
}
