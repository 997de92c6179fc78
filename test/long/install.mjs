// Installs the package outside the checkout, in a path with a space and an accent, from `npm pack` and from a git URL,
// and runs a report and the app.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = mkdtempSync(join(tmpdir(), 'bandsight-install-'));
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

async function tryApp(cli, home) {
  const app = spawn(cli, ['open', '--browser'], {
    env: { ...process.env, BANDSIGHT_HOME: home },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(app, 'exit');
  try {
    const [printed] = await Promise.race([once(app.stdout, 'data'), ended]);
    const url = /http:\S+/.exec(printed)[0];
    const cookie = (await fetch(url, { redirect: 'manual' })).headers.get('set-cookie').split(';')[0];
    const get = (path) => fetch(new URL(path, url), { headers: { cookie } });
    const [script] = /assets\/[^"]+\.js/.exec(await (await get('/')).text());
    assert.equal((await get(script)).status, 200);
    assert.equal((await (await get('/api/project')).json()).isSample, true);
  } finally {
    app.kill();
    await ended;
  }
}

try {
  const tarball = join(
    root,
    run('.', 'npm', 'pack', '--silent', '--pack-destination', root).trim().split('\n').at(-1),
  );
  for (const [name, from] of Object.entries({
    tarball,
    git: `git+${pathToFileURL('.')}#${run('.', 'git', 'rev-parse', 'HEAD').trim()}`,
  })) {
    const folder = join(root, `${name} installé`);
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{}');
    run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error', from);
    const cli = join(folder, 'node_modules/.bin/bandsight');
    if (!existsSync(join(root, 'sample'))) run(root, cli, 'sample', 'sample');
    run(folder, cli, 'report', join(root, 'sample/flights'), '--out', 'report.pdf');
    assert.equal(readFileSync(join(folder, 'report.pdf'), 'latin1').slice(0, 5), '%PDF-');
    assert.match(
      readFileSync(join(folder, 'node_modules/bandsight/out/renderer/THIRD-PARTY-LICENCES.md'), 'utf8'),
      /SIL OPEN FONT LICENSE/i,
    );
    await tryApp(cli, join(folder, 'home'));
    console.log(`Installed from ${name}: the report and the app both run.`);
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
