import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { launchDesktop } from '#main/hosts/cli/launch-desktop';
import { launchOf } from '#main/hosts/desktop/launch';
import { WINDOW_IS_OPEN } from '#main/hosts/window-is-open';
import { scratchFolder } from '../../support/scratch';

const app = vi.hoisted(() => ({ folder: '' }));
vi.mock('#main/package-path', () => ({ packagePath: (file) => join(app.folder, file) }));

const inElectron = (file) => join(app.folder, 'node_modules/electron', file);
const said = () => console.error.mock.calls.join('\n');

function install(script) {
  writeFileSync(inElectron('path.txt'), 'electron');
  writeFileSync(inElectron('dist/electron'), `#!/bin/sh\n${script}`, { mode: 0o755 });
}

describe.skipIf(process.platform === 'win32')('with a shell script in place of Electron', () => {
  beforeEach(() => {
    app.folder = scratchFolder();
    mkdirSync(inElectron('dist'), { recursive: true });
    vi.stubEnv('DISPLAY', 'none').stubEnv('npm_lifecycle_event', 'start');
    vi.spyOn(console, 'error').mockImplementation(() => {});
    vi.spyOn(console, 'log').mockImplementation(() => {});
    return () => {
      process.exitCode = undefined;
      vi.unstubAllEnvs().restoreAllMocks();
    };
  });

  test('the host reads the arguments that it is given, in their own case', async () => {
    install(`printf '%s\\n' "$@" > "$1/arguments"`);
    expect(await launchDesktop('Übung Nord', { threads: 2, memory: 900 })).toBe(true);
    const args = readFileSync(join(app.folder, 'arguments'), 'utf8').trim().split('\n');
    expect(launchOf(args, 1)).toEqual({
      paths: [resolve('Übung Nord')],
      resources: { threads: 2, memory: 900 },
    });
  });

  test('a failure to start is told, and the browser takes over', async () => {
    install('exit 3');
    expect(await launchDesktop(undefined, {})).toBe(false);
    expect(said()).toContain('could not start (exit status 3)');
  });

  test('a later crash is told, and starts no browser', async () => {
    install(`echo '${WINDOW_IS_OPEN}'; sleep 0.3; exit 3`);
    expect(await launchDesktop(undefined, {})).toBe(true);
    expect([said(), process.exitCode]).toEqual([expect.stringContaining('has stopped'), 1]);
  });

  test('only npm start fetches the binary, and a failure of that is told', async () => {
    writeFileSync(inElectron('install.js'), 'process.exit(1)');
    expect(await launchDesktop(undefined, {})).toBe(false);
    expect(said()).toContain('could not be fetched');
    console.error.mockClear();
    vi.stubEnv('npm_lifecycle_event', 'test');
    expect([await launchDesktop(undefined, {}), said()]).toEqual([false, '']);
  });
});
