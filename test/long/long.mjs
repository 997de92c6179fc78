// The full counts of the seeded tests, and then the kernels under AddressSanitizer and UBSan. It needs Linux and GCC.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { resolve } from 'node:path';

const run = (env, command, ...args) =>
  execFileSync(command, args, { stdio: 'inherit', env: { ...process.env, ...env } });
const [part] = process.argv.slice(2);

if (part !== 'sanitizers')
  run({ PROPERTY_RUNS: '500', KILLS: '100' }, 'npx', 'vitest', 'run', 'test/unit', '--testTimeout=1800000');

if (part !== 'counts') {
  const folder = '.bench/sanitized';
  const flags = '-fsanitize=address,undefined -fno-sanitize-recover=all';
  cpSync('native', folder, {
    recursive: true,

    filter: (path) => !path.endsWith('build'),
  });
  run(
    { CXXFLAGS: `${flags} -O1 -g1`, LDFLAGS: flags },
    'npx',
    'node-gyp',
    'configure',
    'build',
    '-C',
    folder,
    '-j',
    'max',
    '--loglevel=error',
  );
  const library = (name) => execFileSync('g++', [`-print-file-name=${name}`], { encoding: 'utf8' }).trim();
  const env = {
    BANDSIGHT_ADDON: resolve(folder, 'build/Release/bandsight.node'),
    LD_PRELOAD: `${library('libasan.so')} ${library('libstdc++.so')}`,
    // Node itself is not built for the leak and new/delete checks.
    ASAN_OPTIONS:
      'detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:allocator_may_return_null=1',
  };
  run(
    env,
    process.execPath,
    'node_modules/vitest/vitest.mjs',
    'run',
    ...['analysis', 'formats', 'kernels', 'learning', 'raster'].map((name) => `test/unit/${name}`),
  );
}
