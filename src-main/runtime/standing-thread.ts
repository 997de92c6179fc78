import { THREAD_BYTES } from './charge';
import { cancellation } from './failures';
import type { QuickLane } from './lanes';
import type { Memory, RunOptions, Task } from './task';
import { resultOf } from './task-outcome';
import { Thread } from './thread';

/** The share of the lane's room that its cache may fill. The rest is for the task at work. */
const CACHE_SHARE = 0.45;

/** The app's quick lane: one thread that stays, with what it has cached, so that a job never freezes the map. */
export class StandingThread implements QuickLane {
  private thread: Thread = new Thread({ isBackground: false });
  private isClosed: boolean = false;
  private readonly cacheBytes: number;
  private readonly workingBytes: number;

  /** `bytes` is its part of the memory budget. */
  constructor(bytes: number) {
    const room = Math.max(0, bytes - THREAD_BYTES);
    this.cacheBytes = CACHE_SHARE * room;
    this.workingBytes = room - this.cacheBytes;
  }

  takes({ working, cached = 0 }: Memory): boolean {
    return working <= this.workingBytes && cached <= this.cacheBytes;
  }

  async run<Args, Result>({ name }: Task<Args, Result>, args: Args, options: RunOptions): Promise<Result> {
    this.refuseIfStopped(options);
    if (!this.thread.isAlive) this.thread = new Thread({ isBackground: false });
    const outcome = await this.thread.run(
      { name, args, cacheBytes: this.cacheBytes, isTight: false },
      options,
    );
    this.refuseIfStopped(options);
    return resultOf(outcome);
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.thread.end('Bandsight is closing');
  }

  private refuseIfStopped({ signal }: RunOptions): void {
    signal?.throwIfAborted();
    if (this.isClosed) throw cancellation('Bandsight is closing.');
  }
}
