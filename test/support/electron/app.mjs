// Electron's `app`, from app.md.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { callsOver } from './calls.mjs';
import { events, existing, must, oneOf, strict, string } from './strict.mjs';

/** What the test may do or ask, to which the other modules add. */
export const user = {};
export const askTest = callsOver(process, user);

/** What the host has set, for the test to see. */
export const state = { switches: {}, hasLock: false };
export const windows = new Set();
export const appEvents = events(
  'app',
  'will-quit window-all-closed second-instance open-file child-process-gone session-created',
);

let isReady = false;
let isQuitting = false;
const ready = new Promise((done) => appEvents.emitter.once('ready', () => done()));
const paths = {};

export const afterReady = (what) => must(isReady, `${what} is used before the app is ready`);
export const beforeReady = (what) => must(!isReady, `${what} is used after the app is ready`);

const inProfile = (name) => join(paths.userData, `stand-in-${name}`);

/** A second instance leaves its message in a file, which the first looks for. */
function requestSingleInstanceLock(data) {
  if (existsSync(inProfile('lock'))) {
    writeFileSync(inProfile('draft'), JSON.stringify([['--added-by-chromium'], process.cwd(), data]));
    renameSync(inProfile('draft'), inProfile('message'));
    return false;
  }
  writeFileSync(inProfile('lock'), '');
  state.hasLock = true;
  process.on('exit', releaseSingleInstanceLock);
  setInterval(() => {
    if (!isReady || !state.hasLock || !existsSync(inProfile('message'))) return;
    const message = JSON.parse(readFileSync(inProfile('message')));
    rmSync(inProfile('message'));
    appEvents.emit('second-instance', message);
  }, 50);
  return true;
}

function releaseSingleInstanceLock() {
  if (state.hasLock) rmSync(inProfile('lock'));
  state.hasLock = false;
}

function quit() {
  if (isQuitting) return;
  isQuitting = true;
  for (const close of windows) close();
  if (!appEvents.emit('will-quit')) process.exit(0);
  isQuitting = false;
}

export function windowClosed(close) {
  windows.delete(close);
  if (isQuitting) return;
  if (appEvents.emitter.listenerCount('window-all-closed')) appEvents.emit('window-all-closed');
  else quit();
}

export function becomeReady() {
  isReady = true;
  appEvents.emit('ready');
}

export const app = strict('app', {
  ...appEvents.listen,
  whenReady: () => ready,
  quit,
  exit: (code = 0) => process.exit(code),
  requestSingleInstanceLock,
  releaseSingleInstanceLock,
  setPath(name, path) {
    beforeReady('app.setPath');
    must(name === 'userData' && existing(path), 'app.setPath takes a known name and a folder that exists');
    paths.userData = path;
  },
  /** As on a laptop whose Documents and Downloads are on a server that is out of reach. */
  getPath(name) {
    must(name in paths, `app.getPath may fail for ${name}`);
    return paths[name];
  },
  setAppUserModelId(id) {
    must(
      JSON.parse(process.env.STAND_IN).platform === 'win32' || process.platform === 'win32',
      'only Windows has an id',
    );
    state.appId = id;
  },
  commandLine: strict('app.commandLine', {
    appendSwitch(name, value = '') {
      beforeReady('appendSwitch');
      must(
        oneOf('no-proxy-server host-resolver-rules enable-unsafe-swiftshader')(name) && string(value),
        `the switch ${name} is unknown`,
      );
      state.switches[name] = value;
    },
  }),
});

Object.assign(user, {
  state: () => state,
  quit,
  openFile: (path) =>
    must(appEvents.emit('open-file', [path]), 'an open-file that is handled is to be prevented'),
});
