import { requireNow } from '#main/require-now';

type ZipJs = typeof import('@zip.js/zip.js');

/** zip.js, loaded at its first use. Our own threads do the work, so it starts none. */
export function loadZip(): ZipJs {
  const zip: ZipJs = requireNow('@zip.js/zip.js');
  zip.configure({ useWebWorkers: false });
  return zip;
}

/** A small ZIP of files that are in memory, by name. */
export async function zipFiles(files: Record<string, Uint8Array>): Promise<Uint8Array> {
  const { ZipWriter, Uint8ArrayReader, Uint8ArrayWriter } = loadZip();
  const zip = new ZipWriter(new Uint8ArrayWriter());
  for (const [name, bytes] of Object.entries(files))
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(bytes)));
  return zip.close();
}

/** The files of a small ZIP that `isWanted` takes, by name. It sees each one's size before any is unpacked. */
export async function unzipFiles(
  bytes: Uint8Array,
  isWanted: (name: string, size: number) => boolean = () => true,
): Promise<Record<string, Uint8Array>> {
  const { ZipReader, Uint8ArrayReader, Uint8ArrayWriter } = loadZip();
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), {
    checkSignature: true,
  }).getEntries();
  const wanted = entries.flatMap((entry) =>
    !entry.directory && isWanted(entry.filename, entry.uncompressedSize) ? entry : [],
  );
  const files: [string, Uint8Array][] = [];
  for (const entry of wanted) files.push([entry.filename, await entry.getData(new Uint8ArrayWriter())]);
  return Object.fromEntries(files);
}
