import pLimit from 'p-limit';
import { isWriting } from '#main/formats/write-whole';
import type { QuickLane } from '#main/runtime/lanes';
import type { Memory, RunOptions, Task } from '#main/runtime/task';
import { inlineRunner } from '#main/runtime/task';

/** The share of the memory budget that a task may take here, where nothing can end it to get that back. */
const MAIN_SHARE = 0.2;

/** A command's quick lane: its own thread, so that a small command starts no other. */
export class MainThread implements QuickLane {
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly budget: number,
    /** Whether threads have work. They may be writing a file, which Ctrl+C must then be able to remove. */
    private readonly hasThreads: () => boolean,
  ) {}

  takes({ working, cached = 0 }: Memory): boolean {
    return !this.hasThreads() && working + cached <= MAIN_SHARE * this.budget;
  }

  /** A task that will not stop would keep a handler of Ctrl+C from running, so meanwhile the key ends the process. */
  run<Args, Result>(task: Task<Args, Result>, args: Args, options: RunOptions): Promise<Result> {
    return this.inTurn(async () => {
      const handlers = this.hasThreads() || isWriting() ? [] : process.listeners('SIGINT');
      for (const handler of handlers) process.off('SIGINT', handler);
      try {
        return await inlineRunner.run(task, args, options);
      } finally {
        for (const handler of handlers) process.once('SIGINT', handler);
      }
    });
  }

  async close(): Promise<void> {}
}
