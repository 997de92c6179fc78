import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { app, type BrowserWindow, dialog, type FileFilter } from 'electron';
import { writeWholeFile } from '#main/formats/write-whole';
import type { PathRequest } from '#main/shared/desktop-bridge';
import { portableName } from '#main/shared/file-names';
import { messageOf } from '#main/shared/input-error';

/** Each has its own last folder, so that a save is not offered on the card that was just imported. */
type Purpose = 'open' | 'save';

/** The end of `heath.tiff`, but not of `heath 1.5`. */
const EXTENSION = /\.[a-z][a-z\d]*$/i;

const memoryFile = (purpose: Purpose): string => join(app.getPath('userData'), `last-${purpose}-folder.txt`);

/** Left to itself, Electron starts every dialog in Downloads. Asking for Documents throws while that is on an absent server. */
function lastFolder(purpose: Purpose): string {
  const folder = existsSync(memoryFile(purpose)) ? readFileSync(memoryFile(purpose), 'utf8') : '';
  return existsSync(folder) ? folder : homedir();
}

function filtersOf(extensions?: string[]): FileFilter[] {
  return extensions ? [{ name: extensions.join(', ').toUpperCase(), extensions }] : [];
}

async function chooseExisting(window: BrowserWindow, request: PathRequest): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: request.title,
    // macOS shows no title.
    message: request.title,
    defaultPath: lastFolder('open'),
    filters: filtersOf(request.extensions),
    properties: [request.kind === 'folder' ? 'openDirectory' : 'openFile'],
  });
  return filePaths[0] ?? null;
}

async function mayReplace(window: BrowserWindow, path: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: `${basename(path)} is there already. Replace it?`,
    buttons: ['Cancel', 'Replace'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

async function chooseNew(window: BrowserWindow, request: PathRequest): Promise<string | null> {
  const { title, extensions, name = '' } = request;
  const { filePath } = await dialog.showSaveDialog(window, {
    title,
    message: title,
    defaultPath: join(lastFolder('save'), portableName(name)),
    filters: filtersOf(extensions),
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (!filePath) return null;
  if (!extensions || EXTENSION.test(filePath)) return filePath;
  // Linux's dialog adds no extension, and so has not asked about the file that has one.
  const path = `${filePath}.${extensions[0]}`;
  return !existsSync(path) || (await mayReplace(window, path)) ? path : null;
}

let openDialogs = 0;

export const isChoosingPath = (): boolean => openDialogs > 0;

/** Asks with the system's dialog. Null if the user cancels. */
export async function choosePath(window: BrowserWindow, request: PathRequest): Promise<string | null> {
  const isNew = request.kind === 'new';
  openDialogs++;
  const path = await (isNew ? chooseNew : chooseExisting)(window, request).finally(() => openDialogs--);
  // The last folder is a convenience, so a disk that refuses it is no fault.
  if (path) await writeWholeFile(memoryFile(isNew ? 'save' : 'open'), dirname(path)).catch(() => {});
  return path;
}

export async function showFailure(window: BrowserWindow, message: string, error: unknown): Promise<void> {
  await dialog.showMessageBox(window, { type: 'error', message, detail: messageOf(error) });
}
