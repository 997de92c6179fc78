import { runNamedTask, type TaskOutcome } from './task-outcome';
import type { ThreadMessage } from './thread-runner';

/** The entry of every worker thread. */
export default function work({ name, args, done, cancelled }: ThreadMessage): Promise<TaskOutcome> {
  return runNamedTask(name, args, (share) => {
    if (Atomics.load(cancelled, 0)) throw new Error('Cancelled');
    done[0] = share;
  });
}
