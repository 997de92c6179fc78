import { statSync } from 'node:fs';
import { describeFiles, type FileSet, hasChanged } from '#main/formats/file-set';
import { InputError } from '#main/model/input-error';
import type { SourceDescription } from '#main/model/raster';

type Files = SourceDescription<FileSet>;

/** One raster file as a source, such as a result that was just written. */
export function describeFile(path: string): Files {
  return describeFiles([{ path, role: null }], { gsd: null, bandNames: null });
}

/** A copy of a description, with each set of files that it is made from replaced. */
export function mapFiles<Value>(value: Value, replace: (files: Files) => SourceDescription): Value {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((item) => mapFiles(item, replace)) as Value;
  if ('kind' in value && value.kind === 'files') return replace(value as unknown as Files) as Value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapFiles(item, replace)]),
  ) as Value;
}

export function filesOf(source: unknown): Files[] {
  const found: Files[] = [];
  mapFiles(source, (files) => {
    found.push(files);
    return files;
  });
  return found;
}

export function pathsOf(source: SourceDescription): string[] {
  return filesOf(source).flatMap(({ settings }) => settings.files.map((file) => file.path));
}

/** Whether any file that this is made from has changed on disk since its import. */
export function isStale(madeFrom: unknown): boolean {
  return filesOf(madeFrom).some(({ settings }) => settings.files.some(hasChanged));
}

/** Refuses an output that is one of the inputs, by whatever name or link. */
export function refuseOverwrite(output: string, inputs: string[]): void {
  const identityOf = (path: string): string | undefined => {
    const found = statSync(path, { throwIfNoEntry: false, bigint: true });
    return found && `${found.dev} ${found.ino}`;
  };
  const identity = identityOf(output);
  if (identity && inputs.some((input) => identityOf(input) === identity)) {
    throw new InputError(`${output}: this is one of the inputs. Choose another name for the output.`);
  }
}
