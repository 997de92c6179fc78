import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { _electron, chromium } from '@playwright/test';
import { CLI } from './cli';
import { findProgram } from './programs.mjs';

/** Looking for the file keeps Electron from downloading its binary. */
export const HOST = existsSync('node_modules/electron/path.txt') ? 'Electron' : 'browser';

export const VIEWPORT = { width: 1366, height: 768 };

const OFFLINE = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Starts the browser host, and gives its address once it has printed it. */
export async function startBrowserHost(home, args = [], env = {}) {
  const server = spawn(process.execPath, [CLI, 'open', ...args, '--browser'], {
    env: { ...process.env, ...env, BANDSIGHT_HOME: home },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  const [printed] = await Promise.race([
    once(server.stdout, 'data'),
    exited.then(() => Promise.reject(new Error('The host ended early.'))),
  ]);
  return {
    url: /http:\S+/.exec(String(printed))[0],
    pid: server.pid,
    stop: (signal = 'SIGTERM') => server.kill(signal) && exited,
  };
}

export function launchChromium() {
  return chromium.launch({ executablePath: findProgram('chromium'), args: OFFLINE });
}

/** The app on whichever host runs here. `watch` gets the page as early as that host allows. */
export async function launchApp(home, { path = undefined, watch = (_page) => {}, viewport = VIEWPORT } = {}) {
  if (HOST === 'Electron') {
    const electron = await _electron.launch({
      args: ['.', ...(path ? [path] : [])],
      env: { ...process.env, BANDSIGHT_HOME: home },
    });
    const page = await electron.firstWindow();
    watch(page);
    await page.setViewportSize(viewport);
    return { page, electron, close: () => electron.close() };
  }
  const [host, browser] = await Promise.all([startBrowserHost(home, path ? [path] : []), launchChromium()]);
  const page = await (await browser.newContext({ viewport })).newPage();
  watch(page);
  await page.goto(host.url);
  return { page, pid: host.pid, close: () => browser.close().then(() => host.stop()) };
}
