import { createHash } from 'node:crypto';

/** A short name for JSON, which may hold typed arrays. It changes whenever the value does. */
export function fingerprint(value: unknown): string {
  const hash = createHash('sha256');
  const json = JSON.stringify(value, (_, item: unknown) => {
    if (!ArrayBuffer.isView(item)) return item;
    hash.update(item as Uint8Array);
    return `${item.constructor.name} ${item.byteLength}`;
  });
  return hash.update(json).digest('hex').slice(0, 24);
}
