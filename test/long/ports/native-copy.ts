import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';

export const FAMILIES = readdirSync('native/kernels').flatMap((file) => /^(.*)\.cc$/.exec(file)?.[1] ?? []);

/** A copy of the addon's sources to build in. Times are kept, so that a second run compiles only what has changed. */
export function nativeCopy(name) {
  const folder = resolve('.bench/ports', name);
  cpSync('native', folder, {
    recursive: true,
    preserveTimestamps: true,
    filter: (path) => !path.endsWith('build'),
  });
  return folder;
}

export function nodeGyp(folder, args, env = {}) {
  execFileSync('npx', ['node-gyp', '-C', folder, '--loglevel=error', ...args], {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, ...env },
  });
}

/** The targets of binding.gyp for each processor. */
export const TARGETS = { x64: ['bandsight', 'baseline', 'avx2', 'avx512'], arm64: ['bandsight', 'baseline'] };
