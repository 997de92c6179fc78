/**
 * Runs in the page, and runs the built preload script as a sandboxed window would: in the main frame, as a plain
 * script, with `electron` as all that it can require. The test gives `invokeHost` and `droppedPaths`.
 */
export function runPreload(source) {
  if (window !== window.top) return;
  const strict = (members) =>
    new Proxy(members, {
      get(target, member) {
        if (member in target) return target[member];
        throw new Error(`Against Electron's pages: a preload script has no ${String(member)}`);
      },
    });
  const listeners = [];
  window.sendToPage = (channel, args) => {
    for (const [wanted, listener] of listeners) if (wanted === channel) listener(strict({}), ...args);
  };
  const electron = strict({
    contextBridge: strict({
      exposeInMainWorld: (name, api) =>
        Object.defineProperty(window, name, { value: Object.freeze({ ...api }) }),
    }),
    ipcRenderer: strict({
      invoke: (channel, ...args) => window.invokeHost(channel, structuredClone(args)),
      on: (channel, listener) => listeners.push([channel, listener]),
    }),
    webUtils: strict({
      getPathForFile(file) {
        if (!(file instanceof File)) throw new TypeError('getPathForFile takes a File');
        return window.droppedPaths?.[file.name] ?? '';
      },
    }),
  });
  source((name) => strict({ electron })[name]);
}
