import { isAbsolute, join, relative, sep, win32 } from 'node:path';
import { isWithin } from '#main/formats/paths';

/** A file in the project's folder is stored by its path from there, so that the folder can be renamed or moved. */
export function storedPath({ folder }: { folder: string }, path: string): string {
  return isAbsolute(path) && isWithin(folder, path) ? relative(folder, path).replaceAll(sep, '/') : path;
}

export function fullPath({ folder }: { folder: string }, stored: string): string {
  // Windows' rule takes the whole paths of every system.
  return win32.isAbsolute(stored) ? stored : join(folder, stored);
}
