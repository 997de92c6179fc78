import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { Folders } from '#main/formats/captures/folders';

const ENTRIES_SHOWN = 500;

export interface FolderListing {
  path: string;
  folder: string;
  exists: boolean;
  parent: string;
  entries: { path: string; name: string; isFolder: boolean }[];
  notShown: number;
}

/** What the in-app file chooser shows for a path, which may be half typed. */
export async function browseFiles(given: string): Promise<FolderListing> {
  const path = resolve(homedir(), given);
  const found = await stat(path).catch(() => null);
  // While a path is being typed, its folder is shown, narrowed to what has been typed.
  const folder = found?.isDirectory() ? path : dirname(path);
  const typed = found ? '' : basename(path).toLowerCase();
  const listing = await new Folders().list(folder).catch(() => ({ folders: [], files: [] }));
  const entries = [...listing.folders, ...listing.files]
    .map((entry, index) => ({
      path: entry,
      name: basename(entry),
      isFolder: index < listing.folders.length,
    }))
    .filter(({ name }) => name.toLowerCase().startsWith(typed));
  return {
    path,
    folder,
    exists: found !== null,
    parent: dirname(folder),
    entries: entries.slice(0, ENTRIES_SHOWN),
    notShown: Math.max(0, entries.length - ENTRIES_SHOWN),
  };
}
