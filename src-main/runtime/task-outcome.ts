import { InputError, userMessage } from '#main/shared/input-error';
import { WorkerStopped } from './failures';
import type { Task } from './task';

/** What comes back from another thread or machine. An error's class does not survive the trip, so this says it. */
export type TaskOutcome =
  { result: unknown } | { inputError: string } | { stopped: string } | { fault: Error };

const files = import.meta.glob<Task<unknown, unknown>>('../**/tasks/*.ts', { import: 'default' });
const tasks = new Map(
  Object.entries(files).map(([path, load]) => [path.replace(/^.*?(\w+)\/tasks(.*)\.ts$/, '$1$2'), load]),
);

export async function taskNamed(name: string): Promise<Task<unknown, unknown>> {
  const load = tasks.get(name);
  if (!load) throw new Error(`Expected the name of a task, got ${name}.`);
  return load();
}

export async function outcomeOf(run: () => Promise<unknown>): Promise<TaskOutcome> {
  try {
    return { result: await run() };
  } catch (error) {
    const inputError = userMessage(error);
    if (inputError !== null) return { inputError };
    if (error instanceof WorkerStopped) return { stopped: error.why };
    // A copy, since the error itself may hold what cannot be cloned.
    const { message, stack } = error instanceof Error ? error : new Error(String(error));
    return { fault: Object.assign(new Error(message), { stack }) };
  }
}

export function resultOf<Result>(outcome: TaskOutcome): Result {
  if ('inputError' in outcome) throw new InputError(outcome.inputError);
  if ('stopped' in outcome) throw new WorkerStopped(outcome.stopped);
  if ('fault' in outcome) throw outcome.fault;
  return outcome.result as Result;
}
