import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Log } from '#main/hosts/desktop/log';
import { packagePath } from '#main/package-path';
import { scratchFolder } from '../../support/scratch';

test('of an error, only its class, its system code and places in our own scripts are logged', () => {
  const log = new Log(scratchFolder());
  const stack = [
    'Gatow: no pixel at 52.47, 13.13',
    `    at ${packagePath('Gatow/52.47.js')}:13:13`,
    '    at read (/home/Gatow/script.js:1:1)',
    `    at Object.Gatow (${packagePath('out/main/cli.js')}:12:3)`,
  ].join('\n');
  log.failure(
    'one',
    Object.assign(new RangeError('Gatow'), { name: 'Gatow', code: 'ERR_OUT_OF_RANGE', stack }),
  );
  log.failure('two', { code: 'Gatow', path: '/Gatow' });
  log.failure('three', 'Gatow');
  expect(
    readFileSync(log.file, 'utf8')
      .replace(/^\S+Z /gm, '')
      .trim()
      .split(/\r?\n/),
  ).toEqual([
    'error one failed: our fault, RangeError, ERR_OUT_OF_RANGE',
    '    at out/main/cli.js:12:3',
    'error two failed: our fault',
    'error three failed: our fault',
  ]);
});

test('the log is never more than two files of about 1 MB', () => {
  const folder = scratchFolder();
  const log = new Log(folder);
  for (let line = 0; line < 4000; line++) log.failure('x'.repeat(1000), null);
  expect(readdirSync(folder).sort()).toEqual(['bandsight.log', 'bandsight.old.log']);
  for (const name of readdirSync(folder)) expect(statSync(join(folder, name)).size).toBeLessThan(1.06e6);
});
