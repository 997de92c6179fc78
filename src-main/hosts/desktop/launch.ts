import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import type { Resources } from '#main/project/engine';

export interface Launch {
  /** Projects to open and imagery to import. They are absolute, since another process may act on them. */
  paths: string[];
  resources: Resources;
}

/** Reads Electron's arguments, but for Chromium's switches and the first `skipped` paths. `app.commandLine` would lose their case. */
export function launchOf(args: string[], skipped: number): Launch {
  const options = { threads: { type: 'string' }, memory: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, options, strict: false });
  return {
    // Linux's file managers may pass a URL.
    paths: positionals
      .slice(skipped)
      .map((path) => (path.startsWith('file://') ? fileURLToPath(path) : resolve(path))),
    resources: { threads: Number(values.threads) || undefined, memory: Number(values.memory) || undefined },
  };
}
