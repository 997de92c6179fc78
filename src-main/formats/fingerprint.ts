import { createHash } from 'node:crypto';

/** A short name for a JSON value, which changes whenever the value does. */
export function fingerprint(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}
