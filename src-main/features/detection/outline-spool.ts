import { readSync, writeSync } from 'node:fs';
import { mkdtemp, open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { discard } from '#main/formats/change-files';
import type { Outline } from '#main/shared/target';

/** Outlines wait on disk until a search has ended, since a whole card's can fill the memory. */
export interface OutlineSpool {
  /** Returns the number by which it is read. */
  add(outline: Outline): number;
  read(at: number): Outline;
}

export async function withOutlineSpool<Result>(
  use: (spool: OutlineSpool) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'bandsight-'));
  const file = await open(join(folder, 'outlines'), 'w+');
  const starts = [0];
  try {
    return await use({
      add(outline) {
        const bytes = serialize(outline);
        const start = starts[starts.length - 1];
        // A disk that is filling may take only some of the bytes, and refuses the rest when asked again.
        for (let done = 0; done < bytes.length; )
          done += writeSync(file.fd, bytes, done, bytes.length - done, start + done);
        return starts.push(start + bytes.length) - 2;
      },
      read(at) {
        const bytes = Buffer.alloc(starts[at + 1] - starts[at]);
        readSync(file.fd, bytes, 0, bytes.length, starts[at]);
        return deserialize(bytes);
      },
    });
  } finally {
    await file.close();
    await discard(folder);
  }
}
