import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '#main/shared/input-error';

let underWay = 0;

/** Whether this thread has a partial file, which ending the process at once would leave behind. */
export const isWriting = (): boolean => underWay > 0;

/** Writes under a hidden name and then renames, so that a kill or a full disk leaves no partial file. */
export async function writeWhole<T>(path: string, write: (temporary: string) => Promise<T>): Promise<T> {
  await mkdir(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}.partial`);
  underWay++;
  try {
    const result = await write(temporary);
    await rename(temporary, path);
    return result;
  } catch (error) {
    await rm(temporary, { force: true, recursive: true });
    const fault = error as NodeJS.ErrnoException;
    if (fault.code && (fault.path ?? temporary) === temporary) fault.path = path;
    throw error;
  } finally {
    underWay--;
  }
}

export function writeWholeFile(
  path: string,
  data: string | Uint8Array | AsyncIterable<string>,
): Promise<void> {
  return writeWhole(path, (temporary) => writeFile(temporary, data, { flush: true }));
}

export async function refuseFilledFolder(path: string): Promise<void> {
  if ((await readdir(path).catch(() => [])).length > 0)
    throw new InputError(`${path}: the folder is not empty. Choose a new one.`);
}

/** As `writeWhole`, for a folder, which may take the place of an empty one. */
export function writeWholeFolder(path: string, write: (temporary: string) => Promise<void>): Promise<void> {
  return writeWhole(path, async (temporary) => {
    await write(temporary);
    // Windows will not rename onto a folder, even an empty one.
    await rmdir(path).catch(() => {});
  });
}

/** Removes what earlier writers of this path left behind when they were killed. */
export async function removePartials(path: string): Promise<void> {
  const names = await readdir(dirname(path)).catch(() => []);
  for (const name of names.filter(
    (other) => other.replace(/\.[\da-f]{8}\.partial$/, '/') === `.${basename(path)}/`,
  ))
    await rm(join(dirname(path), name), { force: true, recursive: true });
}
