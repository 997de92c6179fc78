import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { fingerprint } from '#main/formats/fingerprint';
import { writeWholeFile } from '#main/formats/write-whole';
import { version } from '../../package.json';
import type { TaskRunner } from './task';
import { Work } from './work';

/** The result that is kept in `folder` for this key, which is computed and kept if there is none. */
export async function keptIn<Result>(
  folder: string,
  key: unknown[],
  compute: () => Promise<Result>,
): Promise<Result> {
  const path = join(folder, fingerprint([version, ...key]));
  const kept = await readFile(path).catch(() => null);
  if (kept) return deserialize(kept);
  const result = await compute();
  await writeWholeFile(path, serialize(result));
  return result;
}

/**
 * The same work, with each finished task's result kept in `folder`. Started again after a cancel or a kill, it
 * does only the tasks that are left. Its tasks must depend on nothing but their arguments.
 */
export function resumable({ runner, observer, signal }: Work, folder: string): Work {
  const keeping: TaskRunner = {
    concurrency: runner.concurrency,
    close: () => runner.close(),
    run: (task, args, options) => keptIn(folder, [task.name, args], () => runner.run(task, args, options)),
  };
  return new Work(keeping, observer, signal);
}
