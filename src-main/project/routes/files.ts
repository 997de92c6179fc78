import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import { Folders } from '#main/formats/captures/folders';
import { validate } from '../validate';

const ENTRIES_SHOWN = 500;

/** Folder listings for the in-app file chooser. */
export default function fileRoutes() {
  return new Hono().get('/', validate('query', z.object({ path: z.string() })), async (c) => {
    const path = resolve(homedir(), c.req.valid('query').path);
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
    return c.json({
      path,
      folder,
      exists: found !== null,
      parent: dirname(folder),
      entries: entries.slice(0, ENTRIES_SHOWN),
      notShown: Math.max(0, entries.length - ENTRIES_SHOWN),
    });
  });
}
