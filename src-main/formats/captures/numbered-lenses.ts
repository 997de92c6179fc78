import { basename } from 'node:path';
import { groupBy } from '#main/shared/group-by';
import type { RasterInfo } from '#main/shared/raster';
import { peekInfo } from '../raster-file';
import { type FileGroup, type NamedFile, taggedBand } from './file-names';

const MICASENSE_NAME = /^(IMG_\d{4})_(\d\d?)\.tiff?$/i;

/**
 * A MicaSense card names each file by its capture and its lens. One file of each lens says which band that is, so the
 * thousands of others need not be opened. Nothing is grouped unless the files are a camera's, of several captures.
 */
export async function groupNumberedLenses(files: NamedFile[]): Promise<FileGroup[]> {
  const named = files.flatMap((file) => {
    const [, capture, lens] = MICASENSE_NAME.exec(basename(file.path)) ?? [];
    return capture ? { file, capture, lens } : [];
  });
  const captures = groupBy(named, ({ capture }) => capture);
  const bands = new Map<string, string | undefined>();
  for (const [lens, ofLens] of groupBy(captures.size > 1 ? named : [], (one) => one.lens)) {
    let info: RasterInfo | null = null;
    for (const { file } of ofLens) info ??= await peekInfo(file.path);
    if (info && (info.bands.length > 1 || !info.camera?.captureId)) return [];
    bands.set(lens, taggedBand(info));
  }
  if (bands.size < 2) return [];
  return [...captures].map(([capture, lenses]) => ({
    capture,
    bands: lenses.map(({ file, lens }) => ({ ...file, tagged: bands.get(lens) })),
    beside: [],
    mask: null,
  }));
}
