import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rename, rmdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';
import { InputError } from '#main/shared/input-error';
import { discard, makeFolder, mayBeHeld, renameWhenFree } from './change-files';
import { refuseReservedName } from './paths';

let underWay = 0;

/** Whether this thread has a partial file, which ending the process at once would leave behind. */
export const isWriting = (): boolean => underWay > 0;

/** The first of `map (2).tif`, `map (3).tif` and so on that is not taken. */
function spareName(path: string): string {
  const { dir, name, ext } = parse(path);
  for (let count = 2; ; count++) {
    const spare = join(dir, `${name} (${count})${ext}`);
    if (!existsSync(spare)) return spare;
  }
}

/** Keeps a whole result that could not take its name, since it may have cost hours, and says where it is. */
async function keepBeside(temporary: string, path: string): Promise<InputError> {
  const spare = spareName(path);
  const kept = await rename(temporary, spare).then(
    () => spare,
    () => temporary,
  );
  return new InputError(
    `${path}: it is open in another program, or may not be replaced. The result was saved as ${kept}.`,
  );
}

/** Writes under a hidden name and then renames, so that a kill or a full disk leaves no partial file. */
export async function writeWhole<T>(path: string, write: (temporary: string) => Promise<T>): Promise<T> {
  refuseReservedName(path);
  makeFolder(dirname(path));
  const temporary = join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}.partial`);
  let isWhole = false;
  underWay++;
  try {
    const result = await write(temporary);
    isWhole = true;
    await renameWhenFree(temporary, path);
    return result;
  } catch (error) {
    if (isWhole && mayBeHeld(error)) throw await keepBeside(temporary, path);
    await discard(temporary);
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
    await discard(join(dirname(path), name));
}
