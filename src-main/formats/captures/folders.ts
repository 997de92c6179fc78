import { readdir, realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, userMessage } from '#main/shared/input-error';
import { inNaturalOrder } from '#main/shared/natural-order';

const MAX_FOLDERS = 200_000;
/** Hidden files, macOS's `._*` shadows among them, and what archivers and Windows leave behind. */
const CLUTTER = /^\.|^__MACOSX$|^\$RECYCLE\.BIN$|^System Volume Information$/;

interface Listing {
  files: string[];
  folders: string[];
}

/** Lists each folder once, however many captures ask about it. */
export class Folders {
  private readonly listings = new Map<string, Promise<Listing>>();

  list(folder: string): Promise<Listing> {
    if (!this.listings.has(folder)) this.listings.set(folder, listFolder(folder));
    return this.listings.get(folder) as Promise<Listing>;
  }

  /** `root` and every folder below it. One that cannot be read is reported and passed over. */
  async walk(root: string, warnings: string[]): Promise<string[]> {
    const seen = new Set<string>();
    const found: string[] = [];
    const visit = async (folder: string): Promise<void> => {
      const real = await realpath(folder);
      if (seen.has(real)) return;
      if (seen.add(real).size > MAX_FOLDERS) {
        throw new InputError(`${root}: more than ${MAX_FOLDERS} folders. Choose the folder of the flights.`);
      }
      const listing = await this.list(folder).catch((error: unknown) => {
        const message = folder === root ? null : userMessage(error);
        if (message === null) throw error;
        warnings.push(message);
      });
      if (!listing) return;
      found.push(folder);
      for (const child of listing.folders) await visit(child);
    };
    await visit(root);
    return found;
  }

  /** The nearest file in `folder`, or up to `levels` above it, whose path matches. */
  async findAbove(folder: string, pattern: RegExp, levels: number): Promise<string | null> {
    const listing = await this.list(folder).catch(() => null);
    const here = listing?.files.find((path) => pattern.test(path));
    if (here) return here;
    return levels > 0 && dirname(folder) !== folder
      ? this.findAbove(dirname(folder), pattern, levels - 1)
      : null;
  }
}

async function listFolder(folder: string): Promise<Listing> {
  const listing: Listing = { files: [], folders: [] };
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => inNaturalOrder(a.name, b.name))) {
    if (CLUTTER.test(entry.name)) continue;
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => null) : entry;
    if (target?.isDirectory()) listing.folders.push(path);
    else if (target?.isFile()) listing.files.push(path);
  }
  return listing;
}
