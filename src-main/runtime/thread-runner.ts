import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { MB } from '#main/shared/bytes';
import { memoryBudget } from './budget';
import { Charge } from './charge';
import { cancellation } from './failures';
import { type Memory, memoryOf, type RunOptions, type Task, type TaskRunner } from './task';
import { resultOf } from './task-outcome';
import { Thread } from './thread';

const USUAL_MOST_THREADS = 8;
const IDLE_MS = 20_000;
/** The main thread, with the arguments and results that pass through it. */
const MAIN_BYTES = 200 * MB;
/** What `warmUp` takes the coming tasks to need. */
const USUAL_TASK: Memory = { working: 100 * MB };

export interface ThreadOptions {
  /** The most threads. Fewer run where the budget admits fewer. */
  threads?: number;
  /** For the whole process, bytes. */
  budget?: number;
  /** The part of it that belongs to other threads. */
  reserved?: number;
  isBackground?: boolean;
}

interface Seat {
  thread: Thread;
  charge: Charge;
  isTaken: boolean;
  idle?: NodeJS.Timeout;
}

interface Waiting {
  memory: Memory;
  isAwaited: boolean;
  take(seat: Seat): void;
}

/**
 * Runs tasks on as many threads as the memory budget admits. What the threads' tasks declare must fit, and so must
 * the process as it is measured. A task that is too large for the budget runs alone.
 */
export class ThreadRunner implements TaskRunner {
  readonly concurrency: number;
  readonly seats: Seat[] = [];
  /** Whether it has been given a task yet. */
  hasRun: boolean = false;
  private readonly waiting: Waiting[] = [];
  private readonly closing = new AbortController();
  private readonly budget: number;

  constructor(private readonly options: ThreadOptions = {}) {
    this.concurrency = options.threads ?? Math.min(availableParallelism(), USUAL_MOST_THREADS);
    this.budget = options.budget ?? memoryBudget();
    setMaxListeners(0, this.closing.signal);
  }

  async run<Args, Result>(task: Task<Args, Result>, args: Args, options: RunOptions = {}): Promise<Result> {
    this.hasRun = true;
    const seat = await this.seatFor(await memoryOf(task.needs, args), options);
    try {
      options.signal?.throwIfAborted();
      const request = {
        name: task.name,
        args,
        cacheBytes: seat.charge.cacheBytes,
        isTight: process.memoryUsage.rss() > this.budget / 2,
      };
      const outcome = await seat.thread.run(request, options);
      options.signal?.throwIfAborted();
      this.closing.signal.throwIfAborted();
      return resultOf(outcome);
    } finally {
      this.release(seat);
      // The task's successor is queued by then, and can have this thread with what it has cached.
      setImmediate(() => this.admit());
    }
  }

  warmUp(): void {
    const each = new Charge().after(USUAL_TASK).bytes;
    while (this.seats.length < this.concurrency && this.fits(each * (this.seats.length + 1)))
      this.release(this.addSeat());
  }

  async close(): Promise<void> {
    this.closing.abort(cancellation('Bandsight is closing.'));
    await Promise.all(this.seats.map(({ thread }) => thread.end('Bandsight is closing')));
  }

  private seatFor(memory: Memory, { signal, isAwaited = false }: RunOptions): Promise<Seat> {
    const signals = [this.closing.signal, ...(signal ? [signal] : [])];
    return new Promise((resolve, reject) => {
      for (const each of signals) each.throwIfAborted();
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(waiting), 1);
        for (const each of signals) each.removeEventListener('abort', giveUp);
      };
      const giveUp = (): void => {
        leave();
        reject(signals.find(({ aborted }) => aborted)?.reason);
      };
      const waiting: Waiting = {
        memory,
        isAwaited,
        take(seat) {
          leave();
          resolve(seat);
        },
      };
      for (const each of signals) each.addEventListener('abort', giveUp);
      const behind = isAwaited
        ? this.waiting.findLastIndex((other) => other.isAwaited) + 1
        : this.waiting.length;
      this.waiting.splice(behind, 0, waiting);
      this.admit();
    });
  }

  /** Whether the threads may be charged this many bytes more. */
  private fits(growth: number): boolean {
    const declared = this.seats.reduce((sum, { charge }) => sum + charge.bytes, 0);
    const used = Math.max(MAIN_BYTES + (this.options.reserved ?? 0) + declared, process.memoryUsage.rss());
    return used + growth <= this.budget;
  }

  /** The task to run next, and the free thread for it if there is one. */
  private nextPair(free: Seat[]): [Waiting, Seat | undefined] {
    for (const waiting of this.waiting[0].isAwaited ? [this.waiting[0]] : this.waiting) {
      const warm = free.find(({ charge }) => charge.isWarmFor(waiting.memory));
      if (warm) return [waiting, warm];
    }
    return [this.waiting[0], free[0]];
  }

  private admit(): void {
    while (this.waiting.length > 0) {
      // The largest charge comes first, since it has the least to grow.
      const free = this.seats
        .filter(({ thread, isTaken }) => thread.isAlive && !isTaken)
        .sort((a, b) => b.charge.bytes - a.charge.bytes);
      const [waiting, seat] = this.nextPair(free);
      if (!seat && this.seats.length >= this.concurrency) return;
      const charge = (seat?.charge ?? new Charge()).after(waiting.memory);
      const isAlone = this.seats.every((other) => other === seat);
      if (!isAlone && !this.fits(Math.max(0, charge.bytes - (seat?.charge.bytes ?? 0)))) {
        // Only ending a thread gives its memory back for certain. Its end, or that of a task, admits again.
        if (this.seats.every(({ thread }) => thread.isAlive))
          void (free.findLast((other) => other !== seat) ?? seat)?.thread.end('its memory was needed');
        return;
      }
      const taken = seat ?? this.addSeat();
      clearTimeout(taken.idle);
      taken.charge = charge;
      taken.isTaken = true;
      waiting.take(taken);
    }
  }

  private addSeat(): Seat {
    const thread = new Thread({ isBackground: this.options.isBackground ?? false });
    const seat: Seat = { thread, charge: new Charge(), isTaken: false };
    this.seats.push(seat);
    void thread.ended.then(() => {
      clearTimeout(seat.idle);
      this.seats.splice(this.seats.indexOf(seat), 1);
      this.admit();
    });
    return seat;
  }

  private release(seat: Seat): void {
    seat.isTaken = false;
    seat.idle = setTimeout(() => seat.thread.end('it was idle'), IDLE_MS).unref();
  }
}
