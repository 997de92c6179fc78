import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { FileSet } from '#main/formats/file-set';
import { describeFiles } from '#main/formats/file-set';
import { realPlace } from '#main/formats/paths';
import { findSidecar, RASTER_SIDECAR } from '#main/formats/sidecars';
import type { Homography } from '#main/shared/imagery/alignment';
import { InputError } from '#main/shared/input-error';
import { DATABASE_FILE } from '#main/shared/project-naming';
import type { SourceDescription } from '#main/shared/raster';

type Files = SourceDescription<'files'>;

/** One raster file as a source, such as a result that was just written. */
export function describeFile(path: string): Files {
  return describeFiles([{ path, role: null }], { gsd: null, bandNames: null });
}

/** A source, then the one that it is made from, and so on. */
export function chainOf(source: SourceDescription): SourceDescription[] {
  return 'source' in source.settings ? [source, ...chainOf(source.settings.source)] : [source];
}

/** A copy of a description, with the files that it is made from replaced. */
export function mapFiles(
  source: SourceDescription,
  replace: (files: Files) => SourceDescription,
): SourceDescription {
  if (source.kind === 'files') return replace(source);
  if (!('source' in source.settings)) return source;
  const settings = Object.assign({}, source.settings, { source: mapFiles(source.settings.source, replace) });
  return Object.assign({}, source, { settings });
}

/** The files at the bottom of a source; none where it is generated. */
export function filesOf(source: SourceDescription): Files[] {
  return chainOf(source).filter((link) => link.kind === 'files');
}

/** The same for a scene, which always has them. */
export function fileSetOf(source: SourceDescription): FileSet {
  return filesOf(source)[0].settings;
}

/** Each band's alignment, where the source has one. */
export function warpsOf(source: SourceDescription): Homography[] | undefined {
  return chainOf(source).find((link) => link.kind === 'warped')?.settings.warps;
}

export function pathsOf(source: SourceDescription): string[] {
  return filesOf(source).flatMap(({ settings }) => settings.files.map((file) => file.path));
}

const SHAPEFILE_PART = /\.(dbf|shx|cpg)$/i;

/** Refuses an output that is one of the inputs or a sidecar of one, by whatever name or link, or is a project's database. */
export function refuseOverwrite(output: string, inputs: string[]): void {
  if (basename(output).toLowerCase().startsWith(DATABASE_FILE))
    throw new InputError(`${output}: this name belongs to a project’s database. Choose another.`);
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
  // Most disks do not tell case apart.
  const places = written.map((output) => realPlace(output).toLowerCase());
  for (const [at, output] of written.entries()) {
    refuseOverwrite(output, read);
    if (places.indexOf(places[at]) < at)
      throw new InputError(`${output}: two outputs have this name. Give each its own.`);
  }
}
