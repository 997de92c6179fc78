import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { type Registration, registeredSource } from '#main/analysis/change/registration';
import { AsyncCache } from '#main/formats/cache';
import { openSource } from '#main/scenes/open-source';
import type { RasterInfo, RasterSource, SourceDescription, SourceKinds } from '#main/shared/raster';

/** What the file of a registration holds. */
export interface RegistrationFile {
  registration: Registration;
  /** The first date's. */
  grid: Omit<RasterInfo, 'bands'>;
}

declare module '#main/shared/raster' {
  interface SourceKinds {
    /** A later date on the grid of an earlier one. Its registration is too large to send with every tile. */
    registered: { source: SourceDescription; path: string };
  }
}

export const BYTES_PER_PIXEL = 60;

const kept = new AsyncCache<RegistrationFile>('registration');

export function readRegistration(path: string): Promise<RegistrationFile> {
  const { size, mtimeMs } = statSync(path);
  return kept.fetch(`${path} ${mtimeMs}`, size, async () => JSON.parse(await readFile(path, 'utf8')));
}

export default async function openRegistered({
  source,
  path,
}: SourceKinds['registered']): Promise<RasterSource> {
  const { registration, grid } = await readRegistration(path);
  return registeredSource(await openSource(source), registration, grid);
}
