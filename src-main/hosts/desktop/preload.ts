import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge, MenuCommand } from '#main/shared/desktop-bridge';

const bridge: DesktopBridge = {
  choosePath: (request) => ipcRenderer.invoke('choose-path', request),
  pathOfDropped: (file) => webUtils.getPathForFile(file),
  onMenu: (listener) => void ipcRenderer.on('menu', (_event, command: MenuCommand) => listener(command)),
};

contextBridge.exposeInMainWorld('desktop', bridge);
