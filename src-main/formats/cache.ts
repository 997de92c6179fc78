import { LRUCache } from 'lru-cache';
import { MB } from '#main/shared/bytes';

/** What a key and its bookkeeping take, so that many small entries count too. */
const ENTRY_BYTES = 512;

/** Everything that this thread keeps between tasks, least recently used first to go. */
const entries = new LRUCache<string, object>({ maxSize: Number.MAX_SAFE_INTEGER });
let limitBytes = 128 * MB;

/** The newest entry stays even if it is over the limit by itself, since its reader is not done with it. */
function trim(): void {
  while (entries.calculatedSize > limitBytes && entries.size > 1) entries.pop();
}

/** The runtime sets this before each task, to what the memory budget has admitted. */
export function limitCaches(bytes: number): void {
  limitBytes = bytes;
  trim();
}

export function cachedBytes(): number {
  return entries.calculatedSize;
}

/** One kind of value among all that a thread keeps. The kinds share one limit. */
export class Cache<Value extends object> {
  constructor(protected readonly kind: string) {}

  get(key: string): Value | undefined {
    return entries.get(`${this.kind} ${key}`) as Value | undefined;
  }

  set(key: string, value: Value, bytes: number): void {
    entries.set(`${this.kind} ${key}`, value, { size: Math.ceil(bytes) + ENTRY_BYTES });
    trim();
  }
}

/** A cache of values that take time to make. Readers who ask meanwhile share the one that is under way. */
export class AsyncCache<Value> extends Cache<Promise<Value>> {
  /** Room is made before the value is. A failure is not kept. */
  fetch(key: string, bytes: number, make: () => Promise<Value>): Promise<Value> {
    const kept = this.get(key);
    if (kept) return kept;
    const value = make();
    this.set(key, value, bytes);
    value.catch(() => entries.delete(`${this.kind} ${key}`));
    return value;
  }
}
