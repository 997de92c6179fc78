import { execFile } from 'node:child_process';
import { resolve } from 'node:path';

export const CLI = resolve('out/main/cli.js');

/** Runs the built command line. */
export function bandsight(args, env = {}): Promise<{ status; stdout: string; stderr: string }> {
  return new Promise((done) =>
    execFile(
      process.execPath,
      [CLI, ...args],
      { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => done({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    ),
  );
}

/** The JSON of a command that must succeed. */
export async function bandsightJson(args, env = {}) {
  const { status, stdout, stderr } = await bandsight([...args, '--json'], env);
  if (status !== 0) throw new Error(`bandsight ${args.join(' ')} ended with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
