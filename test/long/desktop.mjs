// Has electron-builder check its settings and pack the app, around a stub in place of Electron's binary. The desktop
// host's spec then runs on those files alone, outside the checkout, on a Node as new as Electron's. It needs Linux.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { findNewNode } from '../support/programs.mjs';

const node = findNewNode();
if (!node)
  throw new Error('This needs Node 22.15 or later. Put it on the PATH, or its path in BANDSIGHT_NODE.');
console.log(`The desktop host runs on Node ${execFileSync(node, ['--version'])}`);

/** The spec does not reach every format, so each script and each file of data that a dependency may load is looked for too. */
function missingFrom(packed) {
  const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file));
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const loadable = Object.keys(dependencies)
    .flatMap((name) => filesIn(`node_modules/${name}`))
    .filter((file) => /\.([cm]?js|wasm|ttf|afm|icc|trie|lua)$/.test(file))
    // Tests, examples, settings and SQLite's source are left out, and a package inside another may be moved.
    .filter((file) => !/\/(tests?|examples?|deps|node_modules|karma\.conf\.js)(\/|$)/.test(file));
  return [...filesIn('out'), ...filesIn('resources'), ...loadable].filter(
    (file) => !existsSync(join(packed, file)),
  );
}

const folder = mkdtempSync(join(tmpdir(), 'bandsight Übung '));
const run = (args, env) => execFileSync(node, args, { stdio: 'inherit', env: { ...process.env, ...env } });
try {
  const electronDist = join(folder, 'electron');
  mkdirSync(electronDist);
  // All that the fuses need of a binary: their marker, their version, their count and their states.
  const fuses = `dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x09${'1'.repeat(9)}`;
  writeFileSync(join(electronDist, 'electron'), fuses);
  const settings = parse(readFileSync('electron-builder.yml', 'utf8'));
  const file = join(folder, 'settings.json');
  const directories = { ...settings.directories, output: folder };
  writeFileSync(file, JSON.stringify({ ...settings, electronDist, directories }));
  run(['node_modules/electron-builder/cli.js', '--linux', 'dir', '--publish', 'never', '--config', file], {
    NO_UPDATE_NOTIFIER: '1',
  });
  const unpacked = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
  const packed = join(folder, unpacked, 'resources/app');
  assert.deepStrictEqual(missingFrom(packed), []);
  run(['node_modules/@playwright/test/cli.js', 'test', 'desktop-without-electron'], {
    BANDSIGHT_PACKED: packed,
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
