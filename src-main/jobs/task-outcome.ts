import { InputError, userMessage } from '#main/model/input-error';
import type { Progress } from '#main/raster/blocks';
import type { Task } from './task';

/** What comes back from another thread or machine. An error's class does not survive the trip, so this says it. */
export type TaskOutcome = { result: unknown } | { inputError: string };

const tasks = import.meta.glob<Task<unknown, unknown>>('./tasks/**/*.ts', { import: 'default' });

export async function runNamedTask(name: string, args: unknown, progress: Progress): Promise<TaskOutcome> {
  const load = tasks[`./tasks/${name}.ts`];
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
