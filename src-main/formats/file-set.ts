import { existsSync, statSync } from 'node:fs';
import type { BandDetails } from '#main/shared/imagery/sensor-presets';
import { InputError } from '#main/shared/input-error';
import type { SourceDescription } from '#main/shared/raster';
import type { OpenOptions } from './stored-levels';

export interface SourceFile {
  path: string;
  /** Size and time of last change, so that nothing computed from an older file passes as current. */
  stamp: string;
  /** The band that the file's name gives it. */
  role: string | null;
  /** In a project, the id of what it holds, which is the same wherever it lies. */
  content?: number;
  /** In a project, the stamps of the files beside it that describe it, by their names. */
  sidecars?: Record<string, string>;
}

/** The files that make up one scene, and what was said of them from outside. */
export interface FileSet extends OpenOptions {
  files: SourceFile[];
  gsd: number | null;
  /** The user's names for the bands, in file order. */
  bandNames: string[] | null;
  /** The user's band table, which overrides the files. */
  bandTable?: BandDetails[];
  /** Found as imagery, and not written as a result. */
  isScene?: boolean;
}

export function stampOf(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${size}@${Math.round(mtimeMs)}`;
}

export const sizeOf = (stamp: string): number => Number.parseInt(stamp, 10);

export function describeFiles(
  files: Omit<SourceFile, 'stamp'>[],
  details: Omit<FileSet, 'files'>,
): SourceDescription<'files'> {
  const stamped = files.map(({ path, role }) => ({ path, role, stamp: stampOf(path) }));
  return { kind: 'files', settings: { ...details, files: stamped } };
}

/** A file that is away, as on a drive that is unplugged, has not changed. */
export function hasChanged({ path, stamp }: SourceFile): boolean {
  return existsSync(path) && stampOf(path) !== stamp;
}

export function changedMessage(path: string): string {
  return `${path}: the file has changed since its import. Import it again.`;
}

export function checkUnchanged({ files }: FileSet): void {
  const changed = files.find((file) => stampOf(file.path) !== file.stamp);
  if (changed) throw new InputError(changedMessage(changed.path));
}
