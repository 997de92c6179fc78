import type { Progress } from '#main/raster/blocks';
import { InputError, userMessage } from '#main/shared/input-error';
import type { Task } from './task';

/** What comes back from another thread or machine. An error's class does not survive the trip, so this says it. */
export type TaskOutcome = { result: unknown } | { inputError: string };

const files = import.meta.glob<Task<unknown, unknown>>('../**/tasks/*.ts', { import: 'default' });
const tasks = new Map(
  Object.entries(files).map(([path, load]) => [path.replace(/^.*?(\w+)\/tasks(.*)\.ts$/, '$1$2'), load]),
);

export async function runNamedTask(name: string, args: unknown, progress: Progress): Promise<TaskOutcome> {
  const load = tasks.get(name);
  if (!load) throw new Error(`Expected the name of a task, got ${name}.`);
  try {
    return { result: await (await load()).run(args, progress) };
  } catch (error) {
    const inputError = userMessage(error);
    if (inputError === null) throw error;
    return { inputError };
  }
}

export function resultOf<Result>(outcome: TaskOutcome): Result {
  if ('inputError' in outcome) throw new InputError(outcome.inputError);
  return outcome.result as Result;
}
