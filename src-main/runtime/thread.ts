import { Worker } from 'node:worker_threads';
import { packagePath } from '#main/package-path';
import type { RunOptions } from './task';
import type { TaskOutcome } from './task-outcome';

export interface ThreadSetup {
  /** Gives way to the screen when cores are few. */
  isBackground: boolean;
}

export interface ThreadRequest {
  id: number;
  name: string;
  args: unknown;
  cacheBytes: number;
  /** The process has used so much of its budget that freed memory is worth giving back. */
  isTight: boolean;
  /** Shared memory, which a busy thread can read and write without turning its event loop. */
  state: { done: Float32Array; cancelled: Int32Array; started: Int32Array };
}

export interface ThreadAnswer {
  id: number;
  outcome: TaskOutcome;
}

const PROGRESS_INTERVAL_MS = 100;
/** A cancelled task has this long to stop by itself and tidy up. */
const GRACE_MS = 3000;
/** Under a limit of 2 GB, V8 lets a heap double between collections, where it would otherwise let it quadruple. */
const HEAP_LIMITS = { maxOldGenerationSizeMb: 1400 };

/** One worker thread. Once it has ended, for whatever reason, its tasks have failed and it takes no more. */
export class Thread {
  readonly ended: Promise<void>;
  private readonly worker: Worker;
  private readonly pending = new Map<number, (outcome: TaskOutcome) => void>();
  private nextId: number = 0;
  private cause: string | null = null;

  constructor(setup: ThreadSetup) {
    this.worker = new Worker(packagePath('out/main/worker.js'), {
      workerData: setup,
      resourceLimits: HEAP_LIMITS,
    });
    this.worker.on('message', ({ id, outcome }: ThreadAnswer) => this.pending.get(id)?.(outcome));
    this.worker.on('error', (error: Error) => {
      this.cause ??= error.message;
    });
    this.ended = new Promise((done) =>
      this.worker.once('exit', (code) => {
        this.cause ??= `it ended with code ${code}`;
        for (const settle of this.pending.values()) settle({ stopped: this.cause });
        done();
      }),
    );
  }

  get isAlive(): boolean {
    return this.cause === null;
  }

  /** A task that goes on after its signal has been aborted is ended, with the thread. */
  async run(
    request: Pick<ThreadRequest, 'name' | 'args' | 'cacheBytes' | 'isTight'>,
    { signal, onProgress }: RunOptions,
  ): Promise<TaskOutcome> {
    const id = this.nextId++;
    const shared = new SharedArrayBuffer(12);
    const state = {
      done: new Float32Array(shared, 0, 1),
      cancelled: new Int32Array(shared, 4, 1),
      started: new Int32Array(shared, 8, 1),
    };
    let overdueMs = 0;
    const watch = setInterval(() => {
      if (!signal?.aborted) return onProgress?.(state.done[0]);
      if (Atomics.load(state.started, 0)) overdueMs += PROGRESS_INTERVAL_MS;
      if (overdueMs >= GRACE_MS) void this.end('another task on it would not stop');
    }, PROGRESS_INTERVAL_MS);
    const cancel = (): void => void Atomics.store(state.cancelled, 0, 1);
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise<TaskOutcome>((settle) => {
        this.pending.set(id, settle);
        this.worker.postMessage({ ...request, id, state } satisfies ThreadRequest);
      });
    } finally {
      this.pending.delete(id);
      clearInterval(watch);
      signal?.removeEventListener('abort', cancel);
    }
  }

  end(cause: string): Promise<void> {
    this.cause ??= cause;
    void this.worker.terminate();
    return this.ended;
  }
}
