import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { bytesOf, decode } from './calls.cjs';
import { FAMILIES, nativeCopy, nodeGyp } from './native-copy';
import { CALLS_FOLDER } from './prepare.mjs';

export const loadAddon = (folder) =>
  createRequire(import.meta.url)(resolve(folder, 'build/Release/bandsight.node'));

/** Builds the whole addon by binding.gyp with another compiler. A warning is an error. */
export function buildAddon(name, compiler, arch) {
  const folder = nativeCopy(name);
  nodeGyp(folder, ['configure', 'build', `--arch=${arch}`, '-j', process.env.JOBS ?? 'max'], {
    CXX: compiler,
    CXXFLAGS: '-Werror',
  });
  return folder;
}

/** Links replay.cc with one instruction set of a built addon, and gives the program's path. */
export function linkReplay(folder, compiler, isa, name) {
  mkdirSync('.bench/ports', { recursive: true });
  const program = resolve('.bench/ports', `replay-${name}`);
  const [command, ...options] = compiler.split(' ');
  execFileSync(command, [
    ...options,
    ...['-std=c++17', '-Inative', `-DISA=${isa}`, `-DKERNEL_FAMILIES=${FAMILIES}`],
    ...['test/long/ports/replay.cc', join(folder, `build/Release/${isa}.a`), '-o', program],
  ]);
  return program;
}

/** Where two values differ. No kernel reads a NaN's sign or payload, which processors choose for themselves. */
function difference(expected, actual, place) {
  if (expected.constructor !== actual.constructor || expected.length !== actual.length)
    return `${place}: only one refused, or for another reason`;
  if (Array.isArray(expected))
    return expected.map((item, at) => difference(item, actual[at], `${place}[${at}]`)).find(Boolean);
  if (Buffer.compare(bytesOf(expected), bytesOf(actual)) === 0) return undefined;
  const at = expected.findIndex((value, index) => !Object.is(value, actual[index]));
  return at < 0 ? undefined : `${place}[${at}]: ${actual[at]} in place of ${expected[at]}`;
}

const ownReplays = {};

/**
 * The first difference of each of a family's kernels between `command` and this machine's own build. The instruction set
 * must be one of the same width, since a subtractor's model is laid out in whole registers.
 */
export function differences(family, command, isa = 'baseline') {
  ownReplays[isa] ??= linkReplay('native', 'g++', isa, `own-${isa}`);
  return Object.keys(loadAddon('native').instructionSets.baseline[family]).flatMap((kernel) => {
    const calls = join(CALLS_FOLDER, `${family}.${kernel}`);
    if (!existsSync(calls)) return `${kernel}: no call was recorded`;
    const [expected, actual] = [[ownReplays[isa]], command].map(([program, ...options]) =>
      decode(
        execFileSync(program, [...options, family, kernel], {
          input: readFileSync(calls),
          maxBuffer: 2 ** 30,
        }),
      ),
    );
    if (!expected.some((value) => value instanceof Float64Array)) return `${kernel}: every call was refused`;
    return difference(expected, actual, kernel) ?? [];
  });
}
