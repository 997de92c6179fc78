import { LRUCache } from 'lru-cache';
import { fingerprint } from '#main/formats/fingerprint';
import { byFileName } from '#main/shared/by-file-name';
import { MB } from '#main/shared/bytes';
import type { RasterSource, SourceDescription } from '#main/shared/raster';

/** What `sources/<kind>.ts` exports. */
interface SourceModule {
  default(settings: SourceDescription['settings']): Promise<RasterSource>;
  /** The memory that it needs for each pixel of a read, beyond what its own source does. */
  BYTES_PER_PIXEL?: number;
  /** The cache that it needs for files which its description does not name. */
  CACHED_BYTES?: number;
}

const modules = byFileName(import.meta.glob<SourceModule>('../**/sources/*.ts'));

export function moduleOf({ kind }: SourceDescription): Promise<SourceModule> {
  const load = modules.get(kind);
  if (!load) throw new Error(`Expected a kind of source, got ${kind}.`);
  return load();
}

/** An open source holds headers and perhaps a model, but no pixels. */
const OPEN_SOURCE_BYTES = MB / 4;
/** Kept only briefly, so that a file changed or moved under us is noticed. */
const opened = new LRUCache<string, Promise<RasterSource>>({
  maxSize: 8 * MB,
  sizeCalculation: () => OPEN_SOURCE_BYTES,
  ttl: 2000,
});

export function openSource(description: SourceDescription): Promise<RasterSource> {
  const key = fingerprint(description);
  const kept = opened.get(key);
  if (kept) return kept;
  const source = moduleOf(description).then((module) => module.default(description.settings));
  opened.set(key, source);
  return source;
}
