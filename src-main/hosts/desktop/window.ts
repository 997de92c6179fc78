import { BrowserWindow, dialog, Menu } from 'electron';
import { packagePath } from '#main/package-path';
import type { PathRequest } from '#main/shared/desktop-bridge';
import { createMenu } from './menu';

const HOME_URL = 'app://bandsight/';

async function choosePath(
  window: BrowserWindow,
  { title, kind, extensions, name }: PathRequest,
): Promise<string | null> {
  const filters = extensions && [{ name: extensions.join(', '), extensions }];
  if (kind === 'new')
    return (await dialog.showSaveDialog(window, { title, filters, defaultPath: name })).filePath || null;
  const properties = [kind === 'folder' ? ('openDirectory' as const) : ('openFile' as const)];
  return (await dialog.showOpenDialog(window, { title, filters, properties })).filePaths[0] ?? null;
}

/** The one window: sandboxed, isolated, without permissions, and unable to leave the app. */
export async function openWindow(): Promise<void> {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 1024,
    minHeight: 680,
    backgroundColor: '#14171c',
    icon: packagePath('resources/icon.png'),
    webPreferences: {
      preload: packagePath('out/preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The spell checker would download its dictionaries.
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  webContents.session.setPermissionCheckHandler(() => false);
  webContents.session.webRequest.onBeforeRequest(
    { urls: ['*://*/*', 'ws://*/*', 'wss://*/*'] },
    (_request, answer) => answer({ cancel: true }),
  );
  webContents.ipc.handle('choose-path', ({ senderFrame }, request: PathRequest) =>
    senderFrame === webContents.mainFrame ? choosePath(window, request) : null,
  );
  Menu.setApplicationMenu(createMenu(window));
  await window.loadURL(HOME_URL);
}
