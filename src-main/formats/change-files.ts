// Making, renaming and deleting, under Windows' rules: there, no file that any program has open can be replaced or moved.
import { mkdirSync, renameSync, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { refuseReservedName } from './paths';

/** A virus scanner or an indexer holds each new file for a moment. */
const PAUSES_MS = [20, 50, 100, 200, 400, 800];

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Whether a failure is one of those that Windows gives for a file that is open. */
export const mayBeHeld = (error: unknown): boolean =>
  ['EPERM', 'EACCES', 'EBUSY'].includes(`${(error as NodeJS.ErrnoException).code}`);

/** Makes a folder and those above it. Windows refuses to make a drive's root, even though it is there. */
export function makeFolder(path: string): void {
  if (isFolder(path)) return;
  refuseReservedName(path);
  mkdirSync(path, { recursive: true });
}

export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const pause of PAUSES_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!mayBeHeld(error)) throw error;
      await setTimeout(pause);
    }
  }
  await rename(from, to);
}

export function renameWhenFreeSync(from: string, to: string): void {
  for (const pause of PAUSES_MS) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!mayBeHeld(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}

/** Deletes a file or folder that is no longer needed. One that is held open stays, and does not fail the work that is done. */
export async function discard(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 2 }).catch((error: NodeJS.ErrnoException) => {
    if (!mayBeHeld(error) && error.code !== 'ENOTEMPTY') throw error;
  });
}
