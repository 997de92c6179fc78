import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '#main/formats/fingerprint';
import { isLarge } from '#main/formats/raster-limits';
import { SAMPLE_TYPES } from '#main/formats/samples';
import { isStriped } from '#main/raster/blocks';
import type { Work } from '#main/runtime/work';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import { areaOf } from '#main/shared/window';
import { filesOf, mapFiles } from './source-files';
import { writeRaster } from './write-raster';

/** The files that are built for the map: a large scene's overviews, and a striped one's full picture as tiles. */
export type DisplayFile = 'overviews' | 'tiles';

/** Strips of this many bytes a row, or fewer, are decoded for a tile sooner than a user notices. */
const QUICK_ROW_BYTES = 16_000;
/** A cube is shown three bands at a time, which is not worth a copy of all. */
const MOST_COPIED_BANDS = 16;

/** A file's place, band names and the like do not change the pixels, so they are no part of the name. */
function pathOf(kind: DisplayFile, cacheFolder: string, { settings }: SourceDescription<'files'>): string {
  const name = fingerprint(settings.files.map((file) => (file.content ? [file.content, file.role] : file)));
  return join(cacheFolder, kind, `${name}.tif`);
}

interface Stored {
  source: SourceDescription;
  info: RasterInfo;
}

/** Each tile of the map would decode compressed strips that are as wide as the scene. */
function hasSlowStrips({ source, info }: Stored): boolean {
  const pixelBytes = info.bands.reduce((sum, { sampleType }) => sum + SAMPLE_TYPES[sampleType].bytes, 0);
  const { files } = filesOf(source)[0].settings;
  const fileBytes = files.reduce((sum, { stamp }) => sum + Number.parseInt(stamp, 10), 0);
  return (
    isStriped(info) &&
    info.bands.length <= MOST_COPIED_BANDS &&
    info.width * pixelBytes > QUICK_ROW_BYTES &&
    fileBytes < areaOf(info) * pixelBytes
  );
}

/** The next file that a scene's map would gain from, if any. */
export function nextDisplayFile(cacheFolder: string, stored: Stored): DisplayFile | null {
  if (!isLarge(stored.info)) return null;
  const lacks = (kind: DisplayFile): boolean =>
    !existsSync(pathOf(kind, cacheFolder, filesOf(stored.source)[0]));
  if (!stored.info.hasOverviews && lacks('overviews')) return 'overviews';
  return hasSlowStrips(stored) && lacks('tiles') ? 'tiles' : null;
}

export async function buildDisplayFile(
  kind: DisplayFile,
  cacheFolder: string,
  { source, info }: Stored,
  work: Work,
): Promise<void> {
  const [files] = filesOf(source);
  const types = new Set(info.bands.map((band) => band.sampleType));
  const sampleType = (['uint8', 'uint16', 'int16'] as const).find(
    (type) => types.size === 1 && types.has(type),
  );
  const overviews = { level: 1, overviews: 'mean', compress: false, tileSide: 128, sampleType } as const;
  // The tiles are floats, which keep every value as it is read, where a whole type gives one up to no-data.
  await writeRaster(files, pathOf(kind, cacheFolder, files), kind === 'overviews' ? overviews : {}, work);
}

/** A source as the map reads it: through the files that have been built, and without overviews as a draft. */
export function forDisplay(cacheFolder: string, source: SourceDescription): SourceDescription {
  return mapFiles(source, (files) => {
    const [path, tiles] = (['overviews', 'tiles'] as const).map((kind) => pathOf(kind, cacheFolder, files));
    const hasOverviews = existsSync(path);
    // Only scenes get overviews. A result file left as a draft would stay one.
    const stored =
      files.settings.isScene && !hasOverviews
        ? { ...files, settings: { ...files.settings, draft: true } }
        : files;
    const full: SourceDescription = existsSync(tiles)
      ? { kind: 'tiles', settings: { source: stored, path: tiles } }
      : stored;
    return hasOverviews ? { kind: 'overviews', settings: { source: full, path } } : full;
  });
}
