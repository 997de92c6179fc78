import type { Progress } from '#main/raster/blocks';

/** A named function that any worker can run. Its arguments and result survive a structured clone. */
export interface Task<Args, Result> {
  /** `<folder>/<name>`, where the task is the default export of `<folder>/tasks/<name>.ts`. */
  name: string;
  /** Long work calls `progress` between slices, which throws once the task is cancelled. */
  run(args: Args, progress: Progress): Promise<Result>;
}

export function defineTask<Args, Result>(name: string, run: Task<Args, Result>['run']): Task<Args, Result> {
  return { name, run };
}

export interface RunOptions {
  signal?: AbortSignal;
  /** Called with the task's share done, 0..1. */
  onProgress?: (share: number) => void;
}

/** Somewhere that tasks run. */
export interface TaskRunner {
  /** How many tasks keep it busy. */
  readonly concurrency: number;
  /** Whether tasks use the memory of other processes. */
  readonly isRemote?: boolean;
  run<Args, Result>(task: Task<Args, Result>, args: Args, options?: RunOptions): Promise<Result>;
  close(): Promise<void>;
}

/** Runs tasks on the calling thread, for work too small to be worth starting a worker. */
export const inlineRunner: TaskRunner = {
  concurrency: 1,
  async run(task, args, { signal, onProgress } = {}) {
    signal?.throwIfAborted();
    return task.run(args, (share) => {
      signal?.throwIfAborted();
      onProgress?.(share);
    });
  },
  close: async () => {},
};
