import { isAbsolute, join, relative, sep, win32 } from 'node:path';

/** A file in the project's folder is stored by its path from there, so that the folder can be renamed or moved. */
export function storedPath({ folder }: { folder: string }, path: string): string {
  const inside = relative(folder, path);
  return isAbsolute(inside) || inside.split(sep)[0] === '..' || !isAbsolute(path)
    ? path
    : inside.replaceAll(sep, '/');
}

export function fullPath({ folder }: { folder: string }, stored: string): string {
  // Windows' rule takes the whole paths of every system.
  return win32.isAbsolute(stored) ? stored : join(folder, stored);
}
