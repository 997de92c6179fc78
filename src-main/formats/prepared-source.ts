import type { Preparation } from '#main/shared/preparation';
import type { SourceDescription } from '#main/shared/raster';
import type { FileSet } from './file-set';

/** A scene's prepared pixels, from its files. The app and every command analyse what this gives. */
export function preparedSource(
  { files, gsd }: Pick<FileSet, 'files' | 'gsd'>,
  { bandNames, bandTable, noData, calibration, alignment, placement, isUnturned }: Preparation,
  purpose: { dropsSaturated?: boolean } = {},
): SourceDescription {
  const settings = {
    files,
    gsd,
    bandNames,
    isScene: true,
    ...(bandTable && { bandTable }),
    ...(isUnturned && { isUnturned }),
  };
  let source: SourceDescription = { kind: 'files', settings };
  if (noData) source = { kind: 'masked', settings: { source, noData } };
  if (calibration) {
    const { quantity, responses, gains } = calibration;
    source = { kind: 'calibrated', settings: { source, quantity, responses, gains, ...purpose } };
  }
  if (alignment) source = { kind: 'warped', settings: { source, warps: alignment.warps } };
  return placement?.by ? { kind: 'placed', settings: { source, placement } } : source;
}
