import { LRUCache } from 'lru-cache';
import { byFileName } from '#main/shared/by-file-name';
import type { RasterSource, SourceDescription } from '#main/shared/raster';

type Opener = (settings: unknown) => Promise<RasterSource>;

/** Each kind of source is opened by the default export of `sources/<kind>.ts`. */
const openers = byFileName(import.meta.glob<Opener>('../**/sources/*.ts', { import: 'default' }));

/** Kept only briefly, so that a file changed or moved under us is noticed. */
const opened = new LRUCache<string, Promise<RasterSource>>({ max: 32, ttl: 2000 });

export function openSource(description: SourceDescription): Promise<RasterSource> {
  const key = JSON.stringify(description);
  const kept = opened.get(key);
  if (kept) return kept;
  const load = openers.get(description.kind);
  if (!load) throw new Error(`Expected a kind of source, got ${description.kind}.`);
  const source = load().then((open) => open(description.settings));
  opened.set(key, source);
  return source;
}
