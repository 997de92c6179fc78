import type { Preparation } from '#main/shared/preparation';
import type { SourceDescription } from '#main/shared/raster';
import type { FileSet } from './file-set';

/** A scene's prepared pixels, from its files. The app and every command analyse what this gives. */
export function preparedSource(
  { files, gsd }: Pick<FileSet, 'files' | 'gsd'>,
  { bandNames, bandTable, alignment }: Preparation,
): SourceDescription {
  const settings = { files, gsd, bandNames, isScene: true, ...(bandTable && { bandTable }) };
  const stored: SourceDescription = { kind: 'files', settings };
  return alignment ? { kind: 'warped', settings: { source: stored, warps: alignment.warps } } : stored;
}
