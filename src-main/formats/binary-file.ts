import { closeSync, openSync, readSync } from 'node:fs';
import { InputError } from '#main/shared/input-error';

export function truncated(path: string, expected: number, actual: number): InputError {
  const [wanted, held] = [expected, actual].map((bytes) => bytes.toLocaleString('en'));
  return new InputError(
    `${path}: the file is truncated. Expected at least ${wanted} bytes, but it has ${held}.`,
  );
}

/** Fills `into` with the file's bytes from `position` on, and returns it. */
export type ReadAt = (position: number, into: Uint8Array) => Uint8Array;

/** Reads are synchronous: they run on workers, where a trip through the thread pool would only add delay. */
export async function withBinaryFile<T>(path: string, use: (readAt: ReadAt) => T | Promise<T>): Promise<T> {
  const file = openSync(path, 'r');
  try {
    return await use((position, into) => {
      const count = readSync(file, into, 0, into.length, position);
      if (count < into.length) throw truncated(path, position + into.length, position + count);
      return into;
    });
  } finally {
    closeSync(file);
  }
}
