import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '#main/shared/desktop-bridge';
import { isChoosingPath } from './dialogs';

export interface MenuActions {
  /** Hands a command to the page. */
  send(command: MenuCommand): void;
  showLog(): void;
  addToDesktop(appImage: string): void;
}

const only = (isShown: boolean, item: MenuItemConstructorOptions): MenuItemConstructorOptions[] =>
  isShown ? [item] : [];

export function createMenu({ send, showLog, addToDesktop }: MenuActions): Menu {
  const isMac = process.platform === 'darwin';
  // An AppImage's runtime sets this to the file's path.
  const appImage = process.env.APPIMAGE ?? '';
  // Electron's roles for these know only typed text. The page has their keys, and so the menu need only show them.
  const step = (label: string, command: MenuCommand, accelerator: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    registerAccelerator: false,
    click: () => {
      // On macOS the keys come here from a file dialog's field too.
      if (!isChoosingPath()) send(command);
    },
  });
  return Menu.buildFromTemplate([
    ...only(isMac, { role: 'appMenu' }),
    {
      label: '&File',
      submenu: [
        { label: 'Import imagery…', click: () => send('import') },
        { label: 'Open project…', accelerator: 'CmdOrCtrl+O', click: () => send('open-project') },
        { label: 'New project…', accelerator: 'CmdOrCtrl+N', click: () => send('new-project') },
        { type: 'separator' },
        ...only(appImage !== '', { label: 'Add to the applications', click: () => addToDesktop(appImage) }),
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    {
      label: '&Edit',
      submenu: [
        step('Undo', 'undo', 'CmdOrCtrl+Z'),
        step('Redo', 'redo', 'CmdOrCtrl+Shift+Z'),
        { type: 'separator' },
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { role: 'selectAll' },
      ],
    },
    {
      label: '&View',
      submenu: [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }],
    },
    ...only(isMac, { role: 'windowMenu' }),
    {
      role: 'help',
      submenu: [
        { label: 'Keyboard shortcuts', click: () => send('shortcuts') },
        { label: 'Show the log', click: () => showLog() },
      ],
    },
  ]);
}
