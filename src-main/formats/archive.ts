import { type FileHandle, mkdir, open, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Reader } from '@zip.js/zip.js';
import { InputError, messageOf, userMessage } from '#main/shared/input-error';
import { loadZip } from './zip';

/** Lets zip.js read any part of a file, of any size. */
async function readerOf(file: FileHandle): Promise<Reader<FileHandle>> {
  const { size } = await file.stat();
  return Object.assign(new (loadZip().Reader)(file), {
    size,
    async readUint8Array(position: number, length: number): Promise<Uint8Array> {
      const bytes = new Uint8Array(Math.max(0, Math.min(length, size - position)));
      await file.read(bytes, 0, bytes.length, position);
      return bytes;
    },
  });
}

/** Gives `write` a stream into a new file, which is on the disk once this returns. `see` is told each length. */
async function streamingTo(
  path: string,
  see: (bytes: number) => void,
  write: (stream: WritableStream<Uint8Array>) => Promise<unknown>,
): Promise<void> {
  await using file = await open(path, 'w');
  await write(
    new WritableStream({
      write(chunk) {
        see(chunk.length);
        return file.writeFile(chunk);
      },
    }),
  );
  await file.sync();
}

function counting(total: number, progress: (share: number) => void): (bytes: number) => void {
  let done = 0;
  return (bytes) => {
    done += bytes;
    progress(Math.min(1, done / total));
  };
}

/** Writes a ZIP of any size. `files` maps names in it to paths. Nothing is compressed, as imagery already is. */
export async function writeArchive(
  path: string,
  files: [string, string][],
  progress: (share: number) => void,
): Promise<void> {
  let total = 1;
  for (const [, file] of files) total += (await stat(file)).size;
  await streamingTo(path, counting(total, progress), async (stream) => {
    const zip = new (loadZip().ZipWriter)(stream, { level: 0 });
    for (const [name, source] of files) {
      await using file = await open(source);
      await zip.add(name, await readerOf(file));
    }
    await zip.close();
  });
}

/** Unpacks into a folder. The strict reader refuses names that would lead out of it, or whose two copies differ. */
export async function extractArchive(
  path: string,
  folder: string,
  progress: (share: number) => void,
): Promise<void> {
  await using file = await open(path);
  const reader = await readerOf(file);
  const count = counting(reader.size, progress);
  let declared = 0;
  try {
    const zip = new (loadZip().ZipReader)(reader, { strictness: 'strict', checkSignature: true });
    for (const entry of await zip.getEntries()) {
      if (entry.directory) continue;
      declared += entry.uncompressedSize;
      if (declared > reader.size) throw new Error('it unpacks to more than its own size');
      const target = join(folder, entry.filename);
      await mkdir(dirname(target), { recursive: true });
      await streamingTo(target, count, (stream) => entry.getData(stream));
    }
  } catch (error) {
    if (userMessage(error) !== null) throw error;
    throw new InputError(`${path}: not a whole Bandsight project file (${messageOf(error)}).`);
  }
}
