import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { packagePath } from '#main/package-path';
import { requireNow } from '#main/require-now';
import type { RunOptions, Task, TaskRunner } from './task';
import { resultOf, type TaskOutcome } from './task-outcome';

export interface ThreadMessage {
  name: string;
  args: unknown;
  /** Shared memory, which a busy thread can read and write without turning its event loop. */
  done: Float32Array;
  cancelled: Int32Array;
}

/** Each thread holds its own blocks, and users have 4 GB. */
const MAX_THREADS = 8;
const PROGRESS_INTERVAL_MS = 100;
const IDLE_MS = 20_000;

export interface ThreadOptions {
  threads?: number;
  /** Above 1, a thread starts other tasks while one waits for a file. */
  tasksPerThread?: number;
  /** Start the threads now and keep them, with what they have cached. */
  standing?: boolean;
  /** Give way to the screen when cores are few. Only Linux lets a thread do so without privileges. */
  background?: boolean;
}

/** Runs tasks on a pool of worker threads. A thread that crashes fails its task and is replaced. */
export class ThreadRunner implements TaskRunner {
  readonly concurrency: number;
  private readonly pool: Piscina;

  constructor({
    threads = Math.min(availableParallelism(), MAX_THREADS),
    tasksPerThread = 1,
    standing = false,
    background = false,
  }: ThreadOptions = {}) {
    const Pool: typeof Piscina = requireNow('piscina');
    this.concurrency = threads * tasksPerThread;
    this.pool = new Pool({
      filename: packagePath('out/main/worker.js'),
      minThreads: standing ? threads : 0,
      maxThreads: threads,
      concurrentTasksPerWorker: tasksPerThread,
      idleTimeout: IDLE_MS,
      recordTiming: false,
      niceIncrement: background && process.platform === 'linux' ? 10 : 0,
    });
  }

  async run<Args, Result>(
    { name }: Task<Args, Result>,
    args: Args,
    { signal, onProgress }: RunOptions = {},
  ): Promise<Result> {
    signal?.throwIfAborted();
    const shared = new SharedArrayBuffer(8);
    const message: ThreadMessage = {
      name,
      args,
      done: new Float32Array(shared, 0, 1),
      cancelled: new Int32Array(shared, 4, 1),
    };
    // The task stops itself and tidies up. Ending its thread in native code would take the process down.
    const cancel = (): void => void Atomics.store(message.cancelled, 0, 1);
    signal?.addEventListener('abort', cancel);
    const timer = onProgress && setInterval(() => onProgress(message.done[0]), PROGRESS_INTERVAL_MS);
    try {
      const outcome: TaskOutcome = await this.pool.run(message).catch((cause: Error) => {
        throw new Error(`A worker stopped (${cause.message}). Nothing was lost; try again.`, { cause });
      });
      return resultOf(outcome);
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', cancel);
      signal?.throwIfAborted();
    }
  }

  close(): Promise<void> {
    return this.pool.close({ force: true });
  }
}
