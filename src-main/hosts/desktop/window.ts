import { extname } from 'node:path';
import { BrowserWindow, dialog, Menu, screen, shell } from 'electron';
import { writeWholeFile } from '#main/formats/write-whole';
import { packagePath } from '#main/package-path';
import type { Engine } from '#main/project/engine';
import { refuseProjectFile } from '#main/project/project-files';
import type { Opening, PathRequest } from '#main/shared/desktop-bridge';
import { openingOf } from '../open-at-start';
import { addToDesktop } from './add-to-desktop';
import { choosePath, showFailure } from './dialogs';
import { HOME_URL } from './home-url';
import type { Log } from './log';
import { createMenu } from './menu';

/** Sandboxed, isolated, without permissions, and unable to leave the app. */
function createWindow(): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    // Electron restores the window of this name, and moves it if its screen has gone.
    name: 'main',
    windowStatePersistence: true,
    title: 'Bandsight',
    width: Math.min(1440, room.width),
    height: Math.min(900, room.height),
    minWidth: Math.min(1024, room.width),
    minHeight: Math.min(680, room.height),
    backgroundColor: '#14171c',
    icon: packagePath('resources/icon.png'),
    webPreferences: {
      preload: packagePath('out/preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  webContents.session.setPermissionCheckHandler(() => false);
  return window;
}

/** The one window, with its menu and the host's side of the bridge. */
export class AppWindow {
  private readonly window: BrowserWindow = createWindow();

  constructor(
    private readonly engine: Engine,
    private readonly log: Log,
  ) {
    this.handle('choose-path', (request: PathRequest) => choosePath(this.window, request));
    this.handle('save-file', (name: string, bytes: Uint8Array) => this.saveFile(name, bytes));
    this.handle('open-dropped', (path: string) => this.open(path));
    const { webContents } = this.window;
    webContents.on('console-message', ({ level, message, sourceId, lineNumber }) => {
      if (level === 'error') log.pageError(message, `${sourceId}:${lineNumber}`);
    });
    webContents.on('render-process-gone', (_event, details) => {
      if (details.reason === 'clean-exit') return;
      log.processGone('Renderer', details);
      void this.offerReload();
    });
    Menu.setApplicationMenu(
      createMenu({
        send: (command) => this.send('menu', command),
        showLog: () => shell.showItemInFolder(log.file),
        addToDesktop: (appImage) => this.addToDesktop(appImage),
      }),
    );
  }

  /** False if the user closes the window first, which Electron reports as a failure to load. */
  async load(): Promise<boolean> {
    try {
      await this.window.loadURL(HOME_URL);
      return true;
    } catch (error) {
      if (this.window.isDestroyed()) return false;
      throw error;
    }
  }

  /** For a second launch or a double click, which may name projects or imagery. */
  bringForward(paths: string[]): void {
    if (this.window.isDestroyed()) return;
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
    for (const path of paths) void this.open(path);
  }

  /** Only the page itself is answered, and no frame in it, such as a report's preview. */
  private handle<Args extends unknown[]>(channel: string, answer: (...args: Args) => unknown): void {
    const { webContents } = this.window;
    webContents.ipc.handle(channel, ({ senderFrame }, ...args) =>
      senderFrame === webContents.mainFrame ? answer(...(args as Args)) : null,
    );
  }

  private send(channel: 'menu' | 'open', message: string | Opening): void {
    if (!this.window.isDestroyed()) this.window.webContents.send(channel, message);
  }

  /** `what` must be fixed text, since it is logged. */
  private async attempt(what: string, action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.log.failure(what, error);
      if (!this.window.isDestroyed()) await showFailure(this.window, `${what} failed`, error);
    }
  }

  /** The page does the opening, so that it puts away what it showed of the last project. */
  private open(path: string): Promise<void> {
    return this.attempt('Opening', () => this.send('open', openingOf(path)));
  }

  private saveFile(name: string, bytes: Uint8Array): Promise<void> {
    return this.attempt('Saving', async () => {
      const extensions = [extname(name).slice(1)];
      const path = await choosePath(this.window, { title: 'Save', kind: 'new', name, extensions });
      if (!path) return;
      refuseProjectFile(this.engine.project, path);
      await writeWholeFile(path, bytes);
    });
  }

  private addToDesktop(appImage: string): Promise<void> {
    return this.attempt('Adding Bandsight to the applications', async () => {
      await addToDesktop(appImage);
      await dialog.showMessageBox(this.window, {
        message: 'Bandsight is among your applications, and opens a project by double click.',
        detail: 'Add it again if you move or replace the AppImage.',
      });
    });
  }

  private async offerReload(): Promise<void> {
    if (this.window.isDestroyed()) return;
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'error',
      message: 'The window has stopped',
      detail: 'Every edit that you saw is saved, and jobs are still running.',
      buttons: ['Show it again', 'Quit'],
      cancelId: 0,
    });
    if (this.window.isDestroyed()) return;
    if (response === 0) this.window.webContents.reload();
    else this.window.close();
  }
}
