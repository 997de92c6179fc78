import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CLI } from '../support/cli';

/** Generated inputs are kept here between runs. */
export const BENCH = resolve(process.env.BANDSIGHT_BENCH ?? '.bench');
export const RESULTS = resolve('.bench/results.jsonl');
export const PEERS = resolve(process.env.BANDSIGHT_PEERS ?? '.bench/peers');
export const HAS_PEERS = existsSync(join(PEERS, 'bin/python'));

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The path of a generated input, which `make(path)` writes the first time. */
export async function input(name, make) {
  const path = join(BENCH, 'inputs', name);
  if (existsSync(path)) return path;
  const partial = join(BENCH, 'inputs', `partial-${name}`);
  mkdirSync(join(BENCH, 'inputs'), { recursive: true });
  rmSync(partial, { recursive: true, force: true });
  await make(partial);
  renameSync(partial, path);
  return path;
}

/** The median time of a function in this process, after one run to warm it. */
export async function timeCall(run, repeats = 9) {
  const times = [];
  for (let repeat = 0; repeat <= repeats; repeat++) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return { ms: median(times.slice(1)) };
}

/** The median wall and CPU times and the peak memory of a whole process. */
export function timeProcess(command, args, { repeats = 3, env = {} } = {}) {
  // Settings that pin OpenBLAS to an older processor would slow the peers unfairly.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
  const runs = Array.from({ length: repeats }, () => {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync('/usr/bin/time', ['-f', '%M %U %S', command, ...args], {
      env: { ...inherited, ...env },
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
    if (status !== 0) throw new Error(`${command} ${args.join(' ')}: ${stderr}`);
    const [kilobytes, user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
    return { ms: performance.now() - start, cpuMs: 1000 * (user + system), mb: kilobytes / 1024, stdout };
  });
  return {
    ms: median(runs.map(({ ms }) => ms)),
    cpuMs: median(runs.map(({ cpuMs }) => cpuMs)),
    mb: Math.max(...runs.map(({ mb }) => mb)),
    stdout: runs[0].stdout,
  };
}

export const timeBandsight = (args, options?) => timeProcess(process.execPath, [CLI, ...args], options);

const GDAL_FOLDERS = { PROJ_DATA: join(PEERS, 'share/proj'), GDAL_DATA: join(PEERS, 'share/gdal') };

/** Runs `peers/<script>` with the peers' Python. */
export const runPython = (script, args, options = { repeats: 1 }) =>
  timeProcess(join(PEERS, 'bin/python'), [resolve('test/bench/peers', script), ...args.map(String)], {
    ...options,
    env: GDAL_FOLDERS,
  });

/**
 * Times a peer's script, whose last line is JSON with its `name` and version. If that has `ms`, it is the time;
 * otherwise the whole process counts. Undefined where the peers are not installed.
 */
export function timePeer(script, args = [], options?) {
  if (!HAS_PEERS) return undefined;
  const { ms, stdout } = runPython(script, args, options);
  return { ms, ...JSON.parse(stdout.trim().split('\n').at(-1)) };
}

/** Adds a row to the table. `ours` is `{ms, mb}` and `peer` is `{name, ms}`. */
export function record(task, inputName, ours, peer?) {
  appendFileSync(
    RESULTS,
    `${JSON.stringify({ task, input: inputName, ms: ours.ms, mb: ours.mb, peer: peer?.name, peerMs: peer?.ms })}\n`,
  );
}
