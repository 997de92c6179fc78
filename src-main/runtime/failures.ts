import { userMessage } from '#main/shared/input-error';

/** A thread ended under its task, as when it runs out of memory. Neither the input nor the task need be at fault. */
export class WorkerStopped extends Error {
  override readonly name: string = 'WorkerStopped';

  constructor(readonly why: string) {
    super(`A worker stopped (${why}). Nothing was lost; try again.`);
  }
}

/** The reason of work that nobody waits for any more. */
export function cancellation(message: string): DOMException {
  return new DOMException(message, 'AbortError');
}

export interface Failure {
  kind: 'bad input' | 'cancelled' | 'worker stopped' | 'our fault';
  /** For the user. */
  message: string;
}

export function failureOf(error: unknown): Failure {
  const cause = userMessage(error);
  if (cause !== null) return { kind: 'bad input', message: cause };
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  if (name === 'AbortError') return { kind: 'cancelled', message };
  if (error instanceof WorkerStopped) return { kind: 'worker stopped', message };
  return { kind: 'our fault', message: `This is a fault in Bandsight, not in your files: ${message}` };
}
