const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** For JSON values, whatever the order of their keys. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => isEqual(item, b[at]));
  if (isRecord(a) && isRecord(b)) return Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
  return a === b;
}

const missingFrom = (list: unknown[], items: unknown[]): unknown[] =>
  items.filter((item) => !list.some((other) => isEqual(item, other)));

function mergeLists(from: unknown[], to: unknown[], current: unknown[]): unknown[] {
  if (from.length === to.length && from.length <= current.length)
    return current.map((item, at) => (at < from.length ? mergeChange(from[at], to[at], item) : item));
  const kept = missingFrom(missingFrom(to, from), current);
  return [...kept, ...missingFrom(kept, missingFrom(from, to))];
}

/**
 * `current`, with only the fields changed in which `to` differs from `from`. A screen that has not yet seen an
 * earlier edit then cannot overwrite it.
 */
export function mergeChange(from: unknown, to: unknown, current: unknown): unknown {
  if (isEqual(from, to)) return current;
  if (isEqual(from, current)) return to;
  if (Array.isArray(from) && Array.isArray(to) && Array.isArray(current))
    return mergeLists(from, to, current);
  if (!isRecord(from) || !isRecord(to) || !isRecord(current)) return to;
  const merged = Object.keys({ ...current, ...to }).map((key) => [
    key,
    mergeChange(from[key], to[key], current[key]),
  ]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** A change as a screen sends it: the value that it showed, and the one that it wants. Without `from`, all changes. */
export interface Change<Value> {
  from?: Value;
  to: Value;
}

export function applyChange({ from, to }: Partial<Change<unknown>>, current: unknown): unknown {
  return from === undefined ? to : mergeChange(from, to, current);
}
