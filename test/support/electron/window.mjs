// Electron's `BrowserWindow`, with its `webContents` and `session`, and `protocol`, from their pages.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { afterReady, appEvents, askTest, beforeReady, state, user, windowClosed, windows } from './app.mjs';
import { boolean, events, existing, integer, listOf, must, options, strict, string } from './strict.mjs';

const schemes = new Map();
const schemeHandlers = new Map();
const booleans = (names) => Object.fromEntries(names.split(' ').map((name) => [name, boolean]));
const checkScheme = options('a scheme', {
  scheme: string,
  privileges: options('privileges', booleans('standard secure supportFetchAPI stream')),
});

export const protocol = strict('protocol', {
  registerSchemesAsPrivileged(list) {
    beforeReady('registerSchemesAsPrivileged');
    must(schemes.size === 0 && list.every(checkScheme), 'schemes are registered once');
    for (const { scheme, privileges } of list) schemes.set(scheme, privileges);
  },
  handle(scheme, handler) {
    afterReady('protocol.handle');
    must(!schemeHandlers.has(scheme), `${scheme} is handled already`);
    schemeHandlers.set(scheme, handler);
  },
});

/** Chromium knows no scheme of ours, so it gets an address on loopback. As in Electron, a request has no length and no signal. */
async function serve(url) {
  const scheme = url.split(':')[0];
  const { standard, supportFetchAPI } = schemes.get(scheme) ?? {};
  must(
    standard && supportFetchAPI,
    'relative addresses and fetch need a standard scheme that supports fetch',
  );
  must(schemeHandlers.has(scheme), `${scheme} has no handler`);
  const server = createServer(async (incoming, outgoing) => {
    const { host: _host, 'content-length': length, ...headers } = incoming.headers;
    const body = Number(length) ? Readable.toWeb(incoming) : null;
    const request = new Request(new URL(incoming.url, url), {
      method: incoming.method,
      headers,
      body,
      duplex: 'half',
    });
    const response = await schemeHandlers.get(scheme)(request);
    must(response instanceof Response, 'a handler gives a Response');
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}

const guards = {};
const keepAs = (name) => (handler) => Object.assign(guards, { [name]: handler });
const session = strict('session', {
  setPermissionRequestHandler: keepAs('permissionRequest'),
  setPermissionCheckHandler: keepAs('permissionCheck'),
  setSpellCheckerLanguages: (dictionaries) => Object.assign(state, { dictionaries }),
  setSpellCheckerEnabled: (checksSpelling) => Object.assign(state, { checksSpelling }),
  webRequest: strict('webRequest', {
    onBeforeRequest(filter, listener) {
      options('a filter', { urls: listOf((url) => /^(\*|[a-z]+):\/\/[^/]+\/.*$/.test(url)) })(filter);
      listener(strict('details', {}), ({ cancel }) =>
        Object.assign(state, { cancelled: cancel && filter.urls }),
      );
    },
  }),
});
appEvents.emitter.once('ready', () => appEvents.emitter.emit('session-created', session));

const checkWindow = options('BrowserWindow', {
  name: string,
  title: string,
  windowStatePersistence: boolean,
  width: integer,
  height: integer,
  minWidth: integer,
  minHeight: integer,
  backgroundColor: (colour) => /^#[\da-f]{6}$/.test(colour),
  icon: existing,
  webPreferences: options('webPreferences', {
    preload: existing,
    ...booleans('sandbox contextIsolation nodeIntegration spellcheck'),
  }),
});

export function BrowserWindow(given) {
  afterReady('BrowserWindow');
  checkWindow(given);
  must(!given.windowStatePersistence || given.name, 'a window with no name is not remembered');
  Object.assign(state, { window: given, isMinimized: false, isFocused: true });
  let isDestroyed = false;
  const alive = (member) =>
    must(member === 'isDestroyed' || !isDestroyed, `${member} of a destroyed window is used`);
  const { listen, emit } = events('webContents', 'will-navigate console-message render-process-gone');
  const channels = new Map();
  const mainFrame = strict('mainFrame', {});

  function close() {
    isDestroyed = true;
    windowClosed(close);
  }
  windows.add(close);

  Object.assign(user, {
    close,
    minimize: () => void Object.assign(state, { isMinimized: true, isFocused: false }),
    crashPage: () => emit('render-process-gone', [{ reason: 'oom', exitCode: 5 }]),
    print: (fields) => emit('console-message', [], fields),
    invoke(channel, args, isMainFrame = true) {
      must(channels.has(channel), `the channel ${channel} has no handler`);
      const senderFrame = isMainFrame ? mainFrame : strict('a frame', {});
      return channels.get(channel)(strict('IpcMainInvokeEvent', { senderFrame }), ...args);
    },
    /** Where the host has set no handler, Electron allows. */
    allowed: async () => ({
      navigation: !emit('will-navigate'),
      newWindow: guards.newWindow?.({}).action !== 'deny',
      permissionCheck: guards.permissionCheck?.(webContents, 'geolocation') ?? true,
      permissionRequest: await new Promise((answer) =>
        guards.permissionRequest ? guards.permissionRequest(webContents, 'media', answer) : answer(true),
      ),
    }),
  });

  const handle = (channel, handler) => {
    must(!channels.has(channel), `the channel ${channel} is handled already`);
    channels.set(channel, handler);
  };
  const webContents = strict(
    'webContents',
    {
      ...listen,
      session,
      mainFrame,
      ipc: strict('ipc', { handle }),
      setWindowOpenHandler: keepAs('newWindow'),
      send: (channel, ...args) => void askTest('send', channel, args),
      reload: () => void askTest('reload'),
    },
    alive,
  );
  return strict(
    'BrowserWindow',
    {
      webContents,
      loadURL: async (url) => askTest('load', await serve(url), url, given.webPreferences.preload),
      close,
      isDestroyed: () => isDestroyed,
      isMinimized: () => state.isMinimized,
      restore: () => Object.assign(state, { isMinimized: false }),
      focus: () => Object.assign(state, { isFocused: !state.isMinimized }),
    },
    alive,
  );
}
