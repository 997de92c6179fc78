import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeFiles, type FileSet, hasChanged } from '#main/formats/file-set';
import { findSidecar, RASTER_SIDECAR } from '#main/formats/sidecars';
import { InputError } from '#main/shared/input-error';
import type { SourceDescription } from '#main/shared/raster';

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

const SHAPEFILE_PART = /\.(dbf|shx|cpg)$/i;

/** Refuses an output that is one of the inputs or a sidecar of one, by whatever name or link. */
export function refuseOverwrite(output: string, inputs: string[]): void {
  const identityOf = (path: string): string | undefined => {
    const found = statSync(path, { throwIfNoEntry: false, bigint: true });
    return found && `${found.dev} ${found.ino}`;
  };
  const identity = identityOf(output);
  if (!identity) return;
  const ending = (RASTER_SIDECAR.exec(output) ?? SHAPEFILE_PART.exec(output))?.[0];
  const sidecars = ending ? inputs.flatMap((input) => findSidecar(input, ending) ?? []) : [];
  if ([...inputs, ...sidecars].some((input) => identityOf(input) === identity)) {
    throw new InputError(`${output}: this is one of the inputs. Choose another name for the output.`);
  }
}

/** The same for all the outputs that a command was asked for, which must also differ from each other. */
export function refuseClashes(outputs: (string | undefined)[], inputs: (string | null | undefined)[]): void {
  const [written, read] = [outputs, inputs].map((paths) => paths.flatMap((path) => path || []));
  for (const [at, output] of written.entries()) {
    refuseOverwrite(output, read);
    if (written.slice(0, at).some((other) => resolve(other) === resolve(output)))
      throw new InputError(`${output}: two outputs have this name. Give each its own.`);
  }
}
