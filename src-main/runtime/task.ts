import type { Progress } from '#main/raster/blocks';

/** `quick` ends while someone waits, and runs beside the map's tiles. `long` runs on the threads that jobs use. */
export type Lane = 'quick' | 'long';

/** The most that a task holds at once, bytes. */
export interface Memory {
  working: number;
  /** What it leaves in its thread's cache for the next task, such as a decoded picture. */
  cached?: number;
  /** Names cached data that is costly to make again. Tasks that share it are kept to one thread. */
  cacheKey?: string;
}

type Declared<Args, Value> = Value | ((args: Args) => Value | Promise<Value>);

/** What the runtime must know of a task before it runs it. */
export interface Needs<Args> {
  lane: Declared<Args, Lane>;
  memory: Declared<Args, Memory>;
}

/** A named function that any worker can run. Its arguments and result survive a structured clone. */
export interface Task<Args, Result> {
  /** `<folder>/<name>`, where the task is the default export of `<folder>/tasks/<name>.ts`. */
  name: string;
  /** Long work calls `progress` between slices, which throws once the task is cancelled. */
  run(args: Args, progress: Progress): Promise<Result>;
  needs: Needs<Args>;
}

export function defineTask<Args, Result>(
  name: string,
  run: Task<Args, Result>['run'],
  needs: Needs<NoInfer<Args>>,
): Task<Args, Result> {
  return { name, run, needs };
}

export async function laneOf<Args>({ lane }: Needs<Args>, args: Args): Promise<Lane> {
  return typeof lane === 'function' ? lane(args) : lane;
}

export async function memoryOf<Args>({ memory }: Needs<Args>, args: Args): Promise<Memory> {
  return typeof memory === 'function' ? memory(args) : memory;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** Called with the task's share done, 0..1. */
  onProgress?: (share: number) => void;
  /** Someone waits for this very task, so it may take the quick lane, and goes ahead of a job's. */
  isAwaited?: boolean;
}

/** Somewhere that tasks run. */
export interface TaskRunner {
  /** How many tasks keep it busy. */
  readonly concurrency: number;
  run<Args, Result>(task: Task<Args, Result>, args: Args, options?: RunOptions): Promise<Result>;
  /** Gets ready for many tasks that will come shortly. */
  warmUp?(): void;
  close(): Promise<void>;
}

/** Runs tasks on the calling thread, as a task does that is itself made of tasks. */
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
