// Runs the parts that are named, and by default all. docs/development.md says what each does and needs.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import pMap from 'p-map';
import { PORTS, preparePorts } from './ports/prepare.mjs';

const PARTS = [
  'screens',
  'install',
  'desktop',
  'counts',
  'systems',
  'methods',
  ...Object.keys(PORTS),
  'sanitizers',
  'fuzz',
];
const FUZZ_SECONDS = Number(process.env.FUZZ_SECONDS ?? 600);
const PARSERS = [
  'TIFF',
  'ENVI',
  'PNG',
  'Shapefile',
  'GeoPackage',
  'KML and JSON',
  'tables',
  'Y4M',
  'radiometric JPEG',
];
/** A parser that has not ended this long after its time has hung. */
const HANG_SECONDS = 120;

const asked = process.argv.slice(2);
const isAsked = (part) => asked.length === 0 || asked.includes(part);
const unknown = asked.filter((part) => !PARTS.includes(part));
if (unknown.length > 0)
  throw new Error(`No part is called ${unknown.join(' or ')}. Choose from ${PARTS.join(', ')}.`);

const failed = [];

/** A failure stops no other part, since each takes long to reach. */
async function node(args, env, timeout) {
  const child = spawn(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...env }, timeout });
  const [status] = await once(child, 'exit');
  if (status !== 0) failed.push(args.join(' '));
}

const vitest = (args, env, timeout) => node(['node_modules/vitest/vitest.mjs', 'run', ...args], env, timeout);

/** Builds the kernels with AddressSanitizer, UBSan and checked indices, and gives the environment that loads them. */
function sanitized() {
  const folder = '.bench/sanitized';
  const flags = '-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all';
  cpSync('native', folder, {
    recursive: true,
    preserveTimestamps: true,
    filter: (path) => !path.endsWith('build'),
  });
  execFileSync(
    'npx',
    ['node-gyp', 'configure', 'build', '-C', folder, '-j', process.env.JOBS ?? 'max', '--loglevel=error'],
    {
      stdio: 'inherit',
      env: { ...process.env, CXXFLAGS: `${flags} -DCHECK_BOUNDS -O1 -g1`, LDFLAGS: flags },
    },
  );
  const library = (name) => execFileSync('g++', [`-print-file-name=${name}`], { encoding: 'utf8' }).trim();
  return {
    BANDSIGHT_ADDON: resolve(folder, 'build/Release/bandsight.node'),
    LD_PRELOAD: `${library('libasan.so')} ${library('libstdc++.so')}`,
    // Node itself is not built for the leak and new/delete checks.
    ASAN_OPTIONS:
      'detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:allocator_may_return_null=1:handle_sigill=1',
  };
}

if (isAsked('screens')) await node(['node_modules/@playwright/test/cli.js', 'test', '--project=long']);
if (isAsked('install')) await node(['test/long/install.mjs']);
if (isAsked('desktop')) await node(['test/long/desktop.mjs']);
if (isAsked('counts'))
  await vitest(['test/unit', '--testTimeout=1800000'], { PROPERTY_RUNS: '500', KILLS: '100' });
if (isAsked('systems')) await vitest(['--config', 'test/long/vitest.config.ts', 'systems.test']);
if (isAsked('methods'))
  await vitest(['--config', 'test/long/vitest.config.ts', '--exclude', '**/systems.test.ts']);

const ports = Object.keys(PORTS).filter(isAsked);
await preparePorts(ports, vitest);
for (const port of ports) await vitest(['--config', 'test/long/ports/vitest.config.ts', `${port}.test`]);

const sanitizers = (isAsked('sanitizers') || isAsked('fuzz')) && sanitized();
if (isAsked('sanitizers'))
  await vitest(
    ['analysis', 'formats', 'kernels', 'learning', 'raster'].map((name) => `test/unit/${name}`),
    sanitizers,
  );

function fuzz(parser) {
  const env = { ...sanitizers, FUZZ_SECONDS, FUZZ_SEED: process.env.FUZZ_SEED ?? Date.now() % 2 ** 31 };
  const only = ['test/unit/formats/fuzz.test.ts', '--testTimeout=0', '-t', `^${parser}:`];
  return vitest(only, env, 1000 * (FUZZ_SECONDS + HANG_SECONDS));
}
if (isAsked('fuzz')) await pMap(PARSERS, fuzz, { concurrency: availableParallelism() });

for (const command of failed) console.error(`FAILED: ${command}`);
process.exitCode = failed.length > 0 ? 1 : 0;
