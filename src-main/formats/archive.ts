import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { requireNow } from '#main/require-now';
import { InputError, messageOf, userMessage } from '#main/shared/input-error';

type Chunks = AsyncIterable<Buffer>;

function watching(see: (chunk: Buffer) => void): (chunks: Chunks) => Chunks {
  return async function* (chunks) {
    for await (const chunk of chunks) {
      see(chunk);
      yield chunk;
    }
  };
}

/** Writes a ZIP of any size. `files` maps names in it to paths. Nothing is compressed, as imagery already is. */
export async function writeArchive(
  path: string,
  files: [string, string][],
  progress: (share: number) => void,
): Promise<void> {
  const { ZipFile }: typeof import('yazl') = requireNow('yazl');
  let total = 1;
  let done = 0;
  for (const [, file] of files) total += (await stat(file)).size;
  const zip = new ZipFile();
  for (const [name, file] of files) zip.addFile(file, name, { compress: false, mode: 0o100644 });
  zip.end();
  const failure = new AbortController();
  void once(zip as unknown as NodeJS.EventEmitter, 'error').then(([error]) => failure.abort(error));
  const count = watching((chunk) => {
    done += chunk.length;
    progress(Math.min(1, done / total));
  });
  await pipeline(zip.outputStream as Readable, count, createWriteStream(path, { flush: true }), {
    signal: failure.signal,
  }).catch((error: unknown) => {
    throw failure.signal.reason ?? error;
  });
}

/** Unpacks into a folder. The reader refuses names that would lead out of it. */
export async function extractArchive(
  path: string,
  folder: string,
  progress: (share: number) => void,
): Promise<void> {
  const { openPromise }: typeof import('yauzl') = requireNow('yauzl');
  const { size } = await stat(path);
  let declared = 0;
  let done = 0;
  try {
    const zip = await openPromise(path);
    for await (const entry of zip.eachEntry()) {
      // No checksum covers a name, but each is stored twice.
      if (!(await zip.readLocalFileHeaderPromise(entry)).fileName.equals(entry.fileNameRaw))
        throw new Error('a name in it is damaged');
      if (entry.fileName.endsWith('/')) continue;
      declared += entry.uncompressedSize;
      if (declared > size) throw new Error('it unpacks to more than its own size');
      const target = join(folder, entry.fileName);
      await mkdir(dirname(target), { recursive: true });
      let checksum = 0;
      const check = watching((chunk) => {
        checksum = crc32(chunk, checksum);
        done += chunk.length;
        progress(done / size);
      });
      await pipeline(
        await zip.openReadStreamPromise(entry),
        check,
        createWriteStream(target, { flush: true }),
      );
      if (checksum !== entry.crc32) throw new Error(`${entry.fileName} is damaged`);
    }
  } catch (error) {
    if (userMessage(error) !== null) throw error;
    throw new InputError(`${path}: not a whole Bandsight project file (${messageOf(error)}).`);
  }
}
