import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { portableName } from '#main/shared/file-names';
import { InputError } from '#main/shared/input-error';

/** A whole path as the disk spells it, as far as it exists: without links, and in the case that is stored. */
export function realPlace(path: string): string {
  const whole = resolve(path);
  if (existsSync(whole)) return realpathSync.native(whole);
  return dirname(whole) === whole ? whole : join(realPlace(dirname(whole)), basename(whole));
}

/** Whether a path is this folder or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** What to call a file or folder. A drive's root, such as a camera's card, has no name of its own. */
export function placeName(path: string): string {
  const drive = /^([a-z]):[\\/]$/i.exec(path)?.[1];
  return drive ? `Drive ${drive.toUpperCase()}` : basename(path);
}

/** On Windows, Node would write `a:b` as a hidden stream of `a`, and make a `CON` or `a.` that Explorer cannot open. */
export function refuseReservedName(path: string): void {
  if (process.platform !== 'win32') return;
  const whole = resolve(path);
  const names = whole.slice(parse(whole).root.length).split(sep);
  const reserved = names.find((name) => name && portableName(name) !== name);
  if (reserved) throw new InputError(`${path}: Windows does not allow the name “${reserved}”.`);
}
