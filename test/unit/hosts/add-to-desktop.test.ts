import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { addToDesktop } from '#main/hosts/desktop/add-to-desktop';
import { openProject } from '#main/store/project';
import { scratchFolder } from '../../support/scratch';

const hasDesktop = ['gio', 'xdg-mime', 'update-mime-database'].every((name) =>
  which.sync(name, { nothrow: true }),
);

test.skipIf(!hasDesktop)(
  'once it is added, GLib opens a project with a script that stands for the AppImage',
  async () => {
    const home = scratchFolder();
    mkdirSync(join(home, 'config'));
    vi.stubEnv('HOME', home)
      .stubEnv('XDG_DATA_HOME', join(home, 'data'))
      .stubEnv('XDG_CONFIG_HOME', join(home, 'config'));
    vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', 'disabled:');
    onTestFinished(() => vi.unstubAllEnvs());
    const appImage = join(home, 'Band sight $1 "é".AppImage');
    writeFileSync(appImage, '#!/bin/sh\nprintf %s "$1" > "$HOME/opened"', { mode: 0o755 });
    openProject(join(home, 'Übung Nord')).db.close();
    const database = join(home, 'Übung Nord/project.bandsight');

    await addToDesktop(appImage);
    execFileSync('gio', ['open', database]);
    const opened = join(home, 'opened');
    await expect
      .poll(() => existsSync(opened) && readFileSync(opened, 'utf8'), { timeout: 10_000 })
      .toBe(database);
  },
);
