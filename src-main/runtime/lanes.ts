import { laneOf, type Memory, memoryOf, type RunOptions, type Task, type TaskRunner } from './task';

/** Where short tasks run without waiting behind long ones. */
export interface QuickLane {
  /** Whether it has the room for a task now. */
  takes(memory: Memory): boolean;
  run<Args, Result>(task: Task<Args, Result>, args: Args, options: RunOptions): Promise<Result>;
  close(): Promise<void>;
}

/** Sends each task down the lane that it declares. One that nobody waits for, or that is too large, goes the long way. */
export class Lanes implements TaskRunner {
  readonly concurrency: number;

  constructor(
    private readonly quick: QuickLane,
    private readonly long: TaskRunner,
  ) {
    this.concurrency = long.concurrency;
  }

  async run<Args, Result>(task: Task<Args, Result>, args: Args, options: RunOptions = {}): Promise<Result> {
    const isQuick =
      options.isAwaited &&
      (await laneOf(task.needs, args)) === 'quick' &&
      this.quick.takes(await memoryOf(task.needs, args));
    return (isQuick ? this.quick : this.long).run(task, args, options);
  }

  warmUp(): void {
    this.long.warmUp?.();
  }

  async close(): Promise<void> {
    await Promise.all([this.quick.close(), this.long.close()]);
  }
}
