import { MB } from '#main/shared/bytes';
import type { Memory } from './task';

/** A thread's own heap and code, and the garbage that V8 lets lie before it collects. */
export const THREAD_BYTES: number = 60 * MB;
/** Room for headers and the like, which no task declares. */
const LEAST_CACHE = 8 * MB;
/** Freed memory stays with its thread for a while, so a thread is charged for the largest of this many last tasks. */
const TASKS_REMEMBERED = 8;

/** What one thread counts for in the budget. */
export class Charge {
  constructor(private readonly recent: Memory[] = []) {}

  get cacheBytes(): number {
    return LEAST_CACHE + Math.max(0, ...this.recent.map(({ cached = 0 }) => cached));
  }

  get bytes(): number {
    return THREAD_BYTES + this.cacheBytes + Math.max(0, ...this.recent.map(({ working }) => working));
  }

  /** Whether the thread's last task left what this one needs in its cache. */
  isWarmFor({ cacheKey }: Memory): boolean {
    return cacheKey !== undefined && cacheKey === this.recent[0]?.cacheKey;
  }

  /** The charge once the thread has taken another task. */
  after(memory: Memory): Charge {
    return new Charge([memory, ...this.recent].slice(0, TASKS_REMEMBERED));
  }
}
