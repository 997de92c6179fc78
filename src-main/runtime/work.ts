import { setMaxListeners } from 'node:events';
import pMap from 'p-map';
import { InputError, userMessage } from '#main/shared/input-error';
import type { Task, TaskRunner } from './task';

/** Who is told how long work is going: the job list, or a terminal. */
export interface WorkObserver {
  progress(share: number): void;
  message(text: string): void;
  warn(text: string): void;
  /** Told of each scene or other item that is left out as bad input. */
  leftOut?(name: string, cause: string): void;
}

export const UNOBSERVED: WorkObserver = { progress() {}, message() {}, warn() {} };

/** Starting threads takes about as long as this many quick tasks do, one after another. */
const FEW_ITEMS = 3;

/** Long work as the screens and the command line both run it: tasks, with progress, warnings and cancel. */
export class Work {
  constructor(
    readonly runner: TaskRunner,
    readonly observer: WorkObserver = UNOBSERVED,
    readonly signal: AbortSignal = new AbortController().signal,
    /** True for a command or a request, and false for a job. */
    readonly isAwaited: boolean = false,
  ) {
    // Every task that waits or runs listens to it.
    setMaxListeners(0, signal);
  }

  run<Args, Result>(task: Task<Args, Result>, args: Args): Promise<Result> {
    const { signal, isAwaited } = this;
    return this.runner.run(task, args, { signal, isAwaited, onProgress: this.observer.progress });
  }

  warn(warnings: string[]): void {
    for (const warning of warnings) this.observer.warn(warning);
  }

  leaveOut(items: { name: string; cause: string }[]): void {
    for (const { name, cause } of items) this.observer.leftOut?.(name, cause);
  }

  /** A step of this work that fills the progress between two shares. */
  stage(from: number, to: number, message?: string): Work {
    if (message) this.observer.message(message);
    return this.observedBy({ progress: (share) => this.observer.progress(from + share * (to - from)) });
  }

  /** Does `each` for every item, as many at once as keep the runner busy. Results keep their order. */
  async map<Item, Result>(
    items: Item[],
    each: (item: Item, work: Work, index: number) => Promise<Result>,
  ): Promise<Result[]> {
    let total = 0;
    const failures: unknown[] = [];
    const results = await pMap(
      items,
      async (item, index) => {
        if (failures.length || this.signal.aborted) return undefined;
        let done = 0;
        const report = (share: number): void => {
          total += share - done;
          done = share;
          this.observer.progress(total / items.length);
        };
        const isAwaited = this.isAwaited && items.length <= FEW_ITEMS;
        const subwork = new Work(this.runner, { ...this.observer, progress: report }, this.signal, isAwaited);
        // After a failure the items under way still finish, so nothing runs on once this returns.
        const result = await each(item, subwork, index).catch((error: unknown) => void failures.push(error));
        report(1);
        return result;
      },
      { concurrency: this.runner.concurrency + 1 },
    );
    this.signal.throwIfAborted();
    if (failures.length) throw failures[0];
    return results as Result[];
  }

  /** As `map`, but an item with bad input is left out with a warning. It fails only if all do. */
  async mapSound<Item, Result>(
    items: Item[],
    each: (item: Item, work: Work) => Promise<Result>,
  ): Promise<Result[]> {
    const causes: string[] = [];
    const results = await this.map(items, async (item, work, index): Promise<Result[]> => {
      try {
        return [await each(item, work)];
      } catch (error) {
        const cause = userMessage(error);
        if (cause === null) throw error;
        causes[index] = cause;
        if (item instanceof Object && 'name' in item) this.observer.leftOut?.(String(item.name), cause);
        return [];
      }
    });
    const distinct = [...new Set(causes.filter(Boolean))];
    const sound = results.flat() as Result[];
    if (sound.length === 0 && distinct.length) throw new InputError(distinct[0]);
    this.warn(distinct);
    return sound;
  }

  /** The same work, with some of what it tells going elsewhere. */
  observedBy(changes: Partial<WorkObserver>): Work {
    return new Work(this.runner, { ...this.observer, ...changes }, this.signal, this.isAwaited);
  }

  /** The same work, whose warnings are also added to a list. */
  noting(warnings: string[]): Work {
    const warn = (text: string): void => {
      warnings.push(text);
      this.observer.warn(text);
    };
    return this.observedBy({ warn });
  }
}
