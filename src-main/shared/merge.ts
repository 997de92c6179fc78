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
  if (from.length === to.length) {
    // Another edit may have moved an item, so it is sought by its value, then by its name, and only then by its place.
    const placeOf = (item: unknown, at: number): number => {
      if (isEqual(item, current[at])) return at;
      // A twin that still stands in its own place is not this item.
      const seek = (isLike: (other: unknown) => boolean): number =>
        current.findIndex((other, place) => isLike(other) && !isEqual(other, from[place]));
      const equal = seek((other) => isEqual(item, other));
      const named = seek(
        (other) => isRecord(item) && isRecord(other) && 'name' in item && item.name === other.name,
      );
      return [equal, named, current.length === from.length ? at : -1].find((place) => place >= 0) ?? -1;
    };
    const places = from.map((item, at) => (isEqual(item, to[at]) ? -1 : placeOf(item, at)));
    return current.map((item, at) =>
      places.includes(at) ? mergeChange(from[places.indexOf(at)], to[places.indexOf(at)], item) : item,
    );
  }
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

/** The pairs of old and new values in which two JSON values differ. A list that changed its length is one value. */
function differences(from: unknown, to: unknown): [unknown, unknown][] {
  if (isEqual(from, to)) return [];
  if (Array.isArray(from) && Array.isArray(to) && from.length === to.length)
    return from.flatMap((item, at) => differences(item, to[at]));
  if (isRecord(from) && isRecord(to))
    return Object.keys({ ...from, ...to }).flatMap((key) => differences(from[key], to[key]));
  return [[from, to]];
}

const LONGEST_SHOWN = 30;

function shownValue(value: unknown): string | null {
  if (value === undefined || value === null || value === '') return 'none';
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (typeof value === 'number') return `${value}`;
  if (typeof value !== 'string') return null;
  return value.length > LONGEST_SHOWN ? `“${value.slice(0, LONGEST_SHOWN)}…”` : `“${value}”`;
}

/** An edit's label, with the old and the new value where just one field changed. */
export function labelOfChange(label: string, from: unknown, to: unknown): string {
  const changed = differences(from, to);
  const shown = changed.length === 1 ? changed[0].map(shownValue) : [null];
  return shown.includes(null) ? label : `${label} (${shown.join(' to ')})`;
}
