// Runs the parts that are named, and by default all: screens, install, desktop, counts, systems, methods, windows, macos, arm,
// clang, sanitizers and fuzz. docs/development.md says what each does and needs.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import { PORTS, preparePorts } from './ports/prepare.mjs';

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

function node(args, env, timeout) {
  const { status, error } = spawnSync(process.execPath, args, {
    stdio: 'inherit',
    env: { ...process.env, ...env },
    timeout,
  });
  if (status === 0 && !error) return;
  // The other parts still run, since each takes long to reach.
  console.error(`FAILED: ${args.join(' ')} ${error?.message ?? ''}`);
  process.exitCode = 1;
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

if (isAsked('screens')) node(['node_modules/@playwright/test/cli.js', 'test', '--project=long']);
if (isAsked('install')) node(['test/long/install.mjs']);
if (isAsked('desktop')) node(['test/long/desktop.mjs']);
if (isAsked('counts')) vitest(['test/unit', '--testTimeout=1800000'], { PROPERTY_RUNS: '500', KILLS: '100' });
if (isAsked('systems')) vitest(['--config', 'test/long/vitest.config.ts', 'systems.test']);
if (isAsked('methods')) vitest(['--config', 'test/long/vitest.config.ts', '--exclude', '**/systems.test.ts']);

const ports = Object.keys(PORTS).filter(isAsked);
preparePorts(ports, vitest);
for (const port of ports) vitest(['--config', 'test/long/ports/vitest.config.ts', `${port}.test`]);

const sanitizers = (isAsked('sanitizers') || isAsked('fuzz')) && sanitized();
if (isAsked('sanitizers'))
  vitest(
    ['analysis', 'formats', 'kernels', 'learning', 'raster'].map((name) => `test/unit/${name}`),
    sanitizers,
  );
for (const parser of isAsked('fuzz') ? PARSERS : []) {
  const env = { ...sanitizers, FUZZ_SECONDS, FUZZ_SEED: process.env.FUZZ_SEED ?? Date.now() % 2 ** 31 };
  const only = ['test/unit/formats/fuzz.test.ts', '--testTimeout=0', '-t', `^${parser}:`];
  vitest(only, env, 1000 * (FUZZ_SECONDS + HANG_SECONDS));
}
