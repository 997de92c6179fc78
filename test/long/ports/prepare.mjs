// What the tests that stand in for other systems need: Debian's compilers, and kernel calls to replay.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { installMissing } from '../../support/debian.mjs';

export const PORTS = {
  windows: { debian: ['clang-19', 'llvm-19', 'g++-mingw-w64-x86-64-posix'], replays: false },
  macos: { debian: [], replays: false },
  arm: { debian: ['g++-aarch64-linux-gnu', 'qemu-user', 'clang-19'], replays: true },
  clang: { debian: ['clang-19'], replays: true },
};

export const CALLS_FOLDER = resolve('.bench/ports/calls');
const RECORDED_TESTS = [
  'analysis',
  'kernels',
  'learning',
  'raster',
  'formats/png',
  'formats/rasters',
  'formats/write-raster',
];

const isInstalled = (name) =>
  /^Status: install ok installed$/m.test(spawnSync('dpkg-query', ['--status', name]).stdout);

export async function preparePorts(ports, vitest) {
  installMissing(
    [...new Set(ports.flatMap((port) => PORTS[port].debian))].filter((name) => !isInstalled(name)),
  );
  if (!ports.some((port) => PORTS[port].replays)) return;
  rmSync(CALLS_FOLDER, { recursive: true, force: true });
  mkdirSync(CALLS_FOLDER, { recursive: true });
  await vitest(
    RECORDED_TESTS.map((name) => `test/unit/${name}`),
    { BANDSIGHT_ADDON: resolve('test/long/ports/recording-addon.cjs'), KERNEL_CALLS: CALLS_FOLDER },
  );
}
