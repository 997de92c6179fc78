import { expect, test, vi } from 'vitest';
import '#main/hosts/desktop/preload';
import { openWindow } from '#main/hosts/desktop/window';

/** A stand-in for Electron, which joins the preload script to the window as its documentation describes. */
const electron = await vi.hoisted(async () => {
  const { EventEmitter } = await import('node:events');
  const handlers = new Map();
  const toPage = new EventEmitter();
  const webContents = Object.assign(new EventEmitter(), {
    mainFrame: {},
    send: (channel, message) => toPage.emit(channel, {}, message),
    ipc: { handle: (channel, handler) => handlers.set(channel, handler) },
    setWindowOpenHandler: vi.fn(),
    session: {
      setPermissionRequestHandler: vi.fn(),
      setPermissionCheckHandler: vi.fn(),
      webRequest: { onBeforeRequest: vi.fn() },
    },
  });
  const invokeFrom = (senderFrame, channel, request) => handlers.get(channel)({ senderFrame }, request);
  return {
    invokeFrom,
    BrowserWindow: class {
      webContents = webContents;
      async loadURL() {}
    },
    dialog: { showOpenDialog: vi.fn(), showSaveDialog: vi.fn() },
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: vi.fn() },
    contextBridge: { exposeInMainWorld: vi.fn() },
    ipcRenderer: Object.assign(toPage, {
      invoke: async (channel, request) => invokeFrom(webContents.mainFrame, channel, request),
    }),
    webUtils: {},
  };
});
vi.mock('electron', () => electron);

const { showOpenDialog, showSaveDialog } = electron.dialog;
await openWindow();
const [, bridge] = electron.contextBridge.exposeInMainWorld.mock.lastCall;
const [menu] = electron.Menu.setApplicationMenu.mock.lastCall;

test.each([
  ['file', 'openFile'],
  ['folder', 'openDirectory'],
])('a %s is asked for in an open dialog, and cancelling gives no path', async (kind, property) => {
  showOpenDialog.mockResolvedValueOnce({ canceled: false, filePaths: ['E:\\DCIM'] });
  expect(await bridge.choosePath({ title: 'Import', kind })).toBe('E:\\DCIM');
  expect(showOpenDialog.mock.lastCall[1]).toEqual({ title: 'Import', properties: [property] });
  showOpenDialog.mockResolvedValueOnce({ canceled: true, filePaths: [] });
  expect(await bridge.choosePath({ title: 'Import', kind })).toBeNull();
});

test('a new file is asked for in a save dialog with its name and type, and cancelling gives no path', async () => {
  const request = { title: 'Export', kind: 'new', name: 'Heath.zip', extensions: ['zip'] };
  showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath: 'D:\\Heath.zip' });
  expect(await bridge.choosePath(request)).toBe('D:\\Heath.zip');
  expect(showSaveDialog.mock.lastCall[1]).toMatchObject({
    defaultPath: 'Heath.zip',
    filters: [{ extensions: ['zip'] }],
  });
  showSaveDialog.mockResolvedValueOnce({ canceled: true, filePath: '' });
  expect(await bridge.choosePath(request)).toBeNull();
});

test('a frame inside the page, such as a report’s preview, gets no dialog', () => {
  showOpenDialog.mockClear();
  expect(electron.invokeFrom({}, 'choose-path', { title: 'Import', kind: 'file' })).toBeNull();
  expect(showOpenDialog).not.toHaveBeenCalled();
});

test('each of our menu items reaches the page', () => {
  const heard = [];
  bridge.onMenu((command) => heard.push(command));
  for (const item of menu.flatMap(({ submenu = [] }) => submenu)) item.click?.();
  expect(heard).toEqual(['import', 'open-project', 'new-project', 'shortcuts']);
});
