import { deserialize, serialize } from 'node:v8';
import type { Blob } from '#main/analysis/detection/candidates';

/**
 * A blob as it waits between tasks. As arrays, the outlines of the scenes under way would take ten times the bytes, on
 * the main thread, whose heap no task declares.
 */
export type PackedBlob = Omit<Blob, 'outline'> & { outline: Uint8Array };

export function packBlob(blob: Blob): PackedBlob {
  return { ...blob, outline: new Uint8Array(serialize(blob.outline)) };
}

export function unpackBlob(blob: PackedBlob): Blob {
  return { ...blob, outline: deserialize(blob.outline) };
}
