import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '#main/formats/fingerprint';
import { isLarge } from '#main/formats/raster-limits';
import type { Work } from '#main/runtime/work';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import { filesOf, mapFiles } from './source-files';
import { writeRaster } from './write-raster';

/** A file's place, band names and the like do not change the pixels, so they are no part of the name. */
function overviewsPath(cacheFolder: string, { settings }: SourceDescription<'files'>): string {
  return join(
    cacheFolder,
    'overviews',
    `${fingerprint(settings.files.map((file) => (file.content ? [file.content, file.role] : file)))}.tif`,
  );
}

interface Stored {
  source: SourceDescription;
  info: RasterInfo;
}

export function needsOverviews(cacheFolder: string, { source, info }: Stored): boolean {
  return isLarge(info) && !info.hasOverviews && !existsSync(overviewsPath(cacheFolder, filesOf(source)[0]));
}

export async function buildOverviews(
  cacheFolder: string,
  { source, info }: Stored,
  work: Work,
): Promise<void> {
  const [files] = filesOf(source);
  const types = new Set(info.bands.map((band) => band.sampleType));
  const sampleType = (['uint8', 'uint16', 'int16'] as const).find(
    (type) => types.size === 1 && types.has(type),
  );
  const options = { level: 1, overviews: 'mean', compress: false, tileSide: 128, sampleType } as const;
  await writeRaster(files, overviewsPath(cacheFolder, files), options, work);
}

/** A source as the map reads it: through the overviews that have been built, and until then as a draft. */
export function forDisplay(cacheFolder: string, source: SourceDescription): SourceDescription {
  return mapFiles(source, (files) => {
    const path = overviewsPath(cacheFolder, files);
    if (existsSync(path)) return { kind: 'overviews', settings: { source: files, path } };
    // Only scenes get overviews. A result file left as a draft would stay one.
    return files.settings.isScene ? { ...files, settings: { ...files.settings, draft: true } } : files;
  });
}
