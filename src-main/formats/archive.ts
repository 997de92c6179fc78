import { existsSync } from 'node:fs';
import { type FileHandle, open, stat, statfs } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import type { Reader } from '@zip.js/zip.js';
import { MB } from '#main/shared/bytes';
import { InputError, messageOf, userMessage } from '#main/shared/input-error';
import { makeFolder } from './change-files';
import { refuseReservedName } from './paths';
import { loadZip } from './zip';

/** A name in an archive, and the path of the file or else the bytes. */
export type ArchiveEntry = [name: string, source: string | Uint8Array];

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

/** Writes a ZIP of any size. Nothing is compressed, as imagery already is. */
export async function writeArchive(
  path: string,
  files: ArchiveEntry[],
  progress: (share: number) => void,
): Promise<void> {
  let total = 1;
  for (const [, file] of files) total += typeof file === 'string' ? (await stat(file)).size : file.length;
  await streamingTo(path, counting(total, progress), async (stream) => {
    const zip = new (loadZip().ZipWriter)(stream, { level: 0 });
    for (const [name, source] of files) {
      if (typeof source !== 'string') {
        await zip.add(name, new Blob([source as Uint8Array<ArrayBuffer>]).stream());
        continue;
      }
      await using file = await open(source);
      await zip.add(name, await readerOf(file));
    }
    await zip.close();
  });
}

/**
 * Unpacks the folder of a ZIP that holds `landmark`, which is below its top once it has been unzipped and zipped again.
 * The strict reader refuses names that would lead out of `folder`, or whose two copies differ.
 */
export async function extractArchive(
  path: string,
  folder: string,
  landmark: string,
  progress: (share: number) => void,
): Promise<void> {
  await using file = await open(path);
  const reader = await readerOf(file);
  try {
    const zip = new (loadZip().ZipReader)(reader, { strictness: 'strict', checkSignature: true });
    // Windows PowerShell writes backslashes.
    const entries = (await zip.getEntries()).flatMap((entry) => {
      const name = posix.normalize(entry.filename.replaceAll('\\', '/'));
      return entry.directory || name.endsWith('/') ? [] : { entry, name };
    });
    const marks = entries.filter(({ name }) => posix.basename(name) === landmark);
    if (marks.length !== 1)
      throw new InputError(`${path}: a ZIP, but not a project that Bandsight exported.`);
    const top = marks[0].name.slice(0, -landmark.length);
    const wanted = entries.filter(({ name }) => name.startsWith(top) && !name.startsWith('__MACOSX/'));
    if (wanted.some(({ name }) => name.startsWith('../'))) throw new Error('a name leads out of its folder');
    const total = wanted.reduce((sum, { entry }) => sum + entry.uncompressedSize, 1);
    makeFolder(folder);
    const { bavail, bsize } = await statfs(folder);
    if (total > bavail * bsize)
      throw new InputError(
        `${path}: it unpacks to ${Math.ceil(total / MB)} MB, and the disk has ${Math.floor((bavail * bsize) / MB)} MB free.`,
      );
    const count = counting(total, progress);
    for (const { entry, name } of wanted) {
      const target = join(folder, name.slice(top.length));
      refuseReservedName(target);
      // Where case is not told apart, a.tif would otherwise take the place of A.tif.
      if (existsSync(target))
        throw new InputError(`${path}: this disk cannot tell ${name} from another of its files.`);
      makeFolder(dirname(target));
      await streamingTo(target, count, (stream) => entry.getData(stream));
    }
  } catch (error) {
    if (userMessage(error) !== null) throw error;
    throw new InputError(`${path}: not a whole Bandsight project file (${messageOf(error)}).`);
  }
}
