import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge, MenuCommand, Opening } from '#main/shared/desktop-bridge';

// A listener never gets the event, whose sender would give the page every channel.
const bridge: DesktopBridge = {
  choosePath: (request) => ipcRenderer.invoke('choose-path', request),
  saveFile: (name, bytes) => ipcRenderer.invoke('save-file', name, bytes),
  openDropped(file) {
    const path = webUtils.getPathForFile(file);
    // A picture that is dragged within the page lies on no disk.
    if (path) void ipcRenderer.invoke('open-dropped', path);
  },
  onMenu: (listener) => void ipcRenderer.on('menu', (_event, command: MenuCommand) => listener(command)),
  onOpen: (listener) => void ipcRenderer.on('open', (_event, opening: Opening) => listener(opening)),
};

contextBridge.exposeInMainWorld('desktop', bridge);
