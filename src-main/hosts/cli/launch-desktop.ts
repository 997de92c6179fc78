import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '#main/package-path';
import type { Resources } from '#main/project/engine';

const DOWNLOAD_TIMEOUT_MS = 120_000;

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Electron downloads its binary when first required. Only `npm start` is allowed to set that off. */
async function electronBinary(): Promise<string | null> {
  if (!existsSync(packagePath('node_modules/electron/path.txt'))) {
    if (process.env.npm_lifecycle_event !== 'start' || !existsSync(packagePath('node_modules/electron')))
      return null;
    console.error('Fetching Electron, once. To use your browser instead: npm start -- --browser');
  }
  const options = { cwd: packagePath('.'), timeout: DOWNLOAD_TIMEOUT_MS };
  const printed = await promisify(execFile)(process.execPath, ['-p', "require('electron')"], options).catch(
    () => null,
  );
  return printed?.stdout.trim().split('\n').at(-1) ?? null;
}

/** Runs the desktop app until it is closed. False where it cannot run here. */
export async function launchDesktop(
  path: string | undefined,
  { threads, memory }: Resources,
): Promise<boolean> {
  const binary = hasDisplay() ? await electronBinary() : null;
  if (!binary) return false;
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const switches = Object.entries({ open: path && resolve(path), threads, memory }).flatMap(
    ([name, value]) => (value ? `--${name}=${value}` : []),
  );
  const desktop = spawn(binary, [packagePath('.'), ...switches], {
    stdio: 'inherit',
    env,
  });
  const [code, signal] = await once(desktop, 'exit').catch(() => [1]);
  return code === 0 || signal === 'SIGINT' || signal === 'SIGTERM';
}
