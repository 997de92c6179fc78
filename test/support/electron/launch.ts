import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { expect } from '@playwright/test';
import { launchChromium, VIEWPORT } from '../launch';
import { findNewNode } from '../programs.mjs';
import { callsOver } from './calls.mjs';
import { runPreload } from './preload.mjs';

/** The checkout, or what electron-builder has packed of it. */
const PACKED = process.env.BANDSIGHT_PACKED;
const NODE = findNewNode() ?? process.execPath;

/** Starts the built desktop host on the stand-in. See main.mjs for `standIn`. */
export function forkHost(home, args, { env = {}, cwd = undefined, ...standIn } = {}) {
  return fork(resolve('test/support/electron/main.mjs'), [PACKED ?? resolve('.'), ...args], {
    execPath: NODE,
    execArgv: ['--require', resolve('test/support/electron/version.cjs')],
    cwd,
    env: {
      ...process.env,
      // Playwright sets this, and Node warns of it beside NO_COLOR.
      FORCE_COLOR: undefined,
      ...env,
      BANDSIGHT_HOME: home,
      STAND_IN: JSON.stringify({ isPackaged: !!PACKED, ...standIn }),
    },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
}

/** As `launchApp`, with what a user does outside the page. Dialogs take their answers from `answers`, and join `dialogs`. */
export async function launchOnStandIn(home, { path, watch, ...settings }) {
  const browser = await launchChromium();
  const page = await (await browser.newContext({ viewport: VIEWPORT })).newPage();
  watch(page);
  const host = forkHost(home, path ? [path] : [], settings);
  const exited = once(host, 'exit').then(([code]) => code);
  const printed = [];
  createInterface(host.stderr).on('line', (line) => printed.push(line));
  const answers = [];
  const dialogs = [];
  const call = callsOver(host, {
    async load(address, homeUrl, preload) {
      await page.exposeFunction('invokeHost', (channel, args) => call('invoke', channel, args));
      await page.addInitScript(`(${runPreload})((require) => {${readFileSync(preload, 'utf8')}\n})`);
      page.on('pageerror', ({ stack }) => {
        const message = stack.replaceAll(address, homeUrl);
        void call('print', { level: 'error', message, sourceId: '', lineNumber: 0 });
      });
      await page.goto(address);
      host.emit('loaded');
    },
    send: (...message) => page.evaluate(([channel, args]) => window.sendToPage(channel, args), message),
    reload: async () => void (await page.reload()),
    dialog(name, options) {
      dialogs.push({ name, ...options });
      return name === 'showErrorBox' ? null : answers.shift();
    },
  });
  if (typeof (await Promise.race([once(host, 'loaded'), exited])) === 'number') {
    await browser.close();
    throw new Error(`The host ended early:\n${printed.join('\n')}`);
  }

  /** Chromium's own drag, so that the page must accept it. */
  async function drop(file) {
    await page.evaluate((paths) => Object.assign(window, { droppedPaths: paths }) && null, {
      [basename(file)]: file,
    });
    const devTools = await page.context().newCDPSession(page);
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await devTools.send('Input.dispatchDragEvent', { type, x: 600, y: 20, data });
  }

  async function close() {
    await browser.close();
    void call('quit');
    expect([await exited, printed]).toEqual([0, []]);
  }
  return { page, pid: host.pid, call, answers, dialogs, drop, exited, close };
}
