import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { packagePath } from '#main/package-path';
import type { Resources } from '#main/project/engine';
import { messageOf } from '#main/shared/input-error';
import { WINDOW_IS_OPEN } from '../window-is-open';

const inElectron = (file: string): string => packagePath(`node_modules/electron/${file}`);

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Requiring Electron would give the same path, but would download a binary that is missing. */
function installedBinary(): string | null {
  if (!existsSync(inElectron('path.txt'))) return null;
  const binary = inElectron(`dist/${readFileSync(inElectron('path.txt'), 'utf8')}`);
  return existsSync(binary) ? binary : null;
}

/** Only `npm start` may fetch the binary. That takes as long as it takes, and prints its own errors. */
async function fetchedBinary(): Promise<string | null> {
  if (process.env.npm_lifecycle_event !== 'start' || !existsSync(inElectron('install.js'))) return null;
  console.error('Fetching Electron, once. To use your browser instead: npm start -- --browser');
  await once(spawn(process.execPath, [inElectron('install.js')], { stdio: 'inherit' }), 'exit');
  const binary = installedBinary();
  if (!binary) console.error('Electron could not be fetched, so Bandsight will use your browser.');
  return binary;
}

/** Runs the desktop app until it ends. False where its window cannot open here. */
export async function launchDesktop(
  path: string | undefined,
  { threads, memory }: Resources,
): Promise<boolean> {
  const binary = hasDisplay() && (installedBinary() ?? (await fetchedBinary()));
  if (!binary) return false;
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const switches = Object.entries({ threads, memory }).flatMap(([name, value]) =>
    value ? `--${name}=${value}` : [],
  );
  const desktop = spawn(binary, [packagePath('.'), ...switches, ...(path ? [resolve(path)] : [])], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env,
  });
  let hasOpened = false;
  createInterface(desktop.stdout).on('line', (line) => {
    hasOpened ||= line === WINDOW_IS_OPEN;
    console.log(line);
  });
  const cause = await once(desktop, 'exit').then(([code, signal]) => {
    if (code === 0 || signal === 'SIGINT' || signal === 'SIGTERM') return null;
    return signal ?? `exit status ${code}`;
  }, messageOf);
  // A program that the app started, such as a file manager, may still hold the pipe.
  desktop.stdout.destroy();
  if (cause === null) return true;
  if (!hasOpened) {
    console.error(`The desktop app could not start (${cause}), so Bandsight will use your browser.`);
    return false;
  }
  console.error(`The desktop app has stopped (${cause}). Every edit that you saw is saved.`);
  process.exitCode = 1;
  return true;
}
