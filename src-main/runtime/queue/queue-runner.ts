import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Queue, QueueEvents } from 'bullmq';
import { WorkerStopped } from '../failures';
import type { RunOptions, Task, TaskRunner } from '../task';
import { resultOf, type TaskOutcome } from '../task-outcome';
import { loadBullMq, pack, QUEUE_NAME, type QueuedTask, reachQueue, unpack } from './connection';

/** Results of a command that was killed are dropped after this long. */
const KEPT = { age: 3600 };
const EVENTS_KEPT = 2000;
const GOODBYE_MS = 2000;
/** How often the queue is asked whether it still has our tasks. A Redis that restarts has forgotten them. */
const ROLL_CALL_MS = 2000;

/** A task that has been given to the queue, and has not ended. */
interface Pending {
  name: string;
  data: QueuedTask;
  onProgress: RunOptions['onProgress'];
  resolve(packed: string): void;
  reject(error: unknown): void;
}

/** Runs tasks on the `bandsight worker` processes that serve a Redis queue. */
export class QueueRunner implements TaskRunner {
  /** Enough for the paper's 14 computers of 16 threads. */
  readonly concurrency: number = 256;
  private readonly pending = new Map<string, Pending>();
  private rollCall: NodeJS.Timeout | undefined;
  private isClosed: boolean = false;
  private readonly withdrawals = new Set<Promise<void>>();

  private constructor(
    private readonly queue: Queue<QueuedTask, string>,
    private readonly events: QueueEvents,
  ) {
    events.on('progress', ({ jobId, data }) => this.pending.get(jobId)?.onProgress?.(Number(data)));
    events.on('completed', ({ jobId, returnvalue }) => this.pending.get(jobId)?.resolve(returnvalue));
    events.on('failed', ({ jobId, failedReason }) =>
      this.pending.get(jobId)?.reject(new WorkerStopped(failedReason)),
    );
    this.planRollCall();
  }

  /** `notify` is told why nothing is happening: no worker yet, or a broken connection. */
  static async connect(address: string, notify: (text: string) => void): Promise<QueueRunner> {
    const connection = await reachQueue(address);
    const bullMq = loadBullMq();
    const queue = new bullMq.Queue<QueuedTask, string>(QUEUE_NAME, {
      connection: { ...connection, maxRetriesPerRequest: null },
      defaultJobOptions: { removeOnComplete: KEPT, removeOnFail: KEPT },
      streams: { events: { maxLen: EVENTS_KEPT } },
    });
    const events = new bullMq.QueueEvents(QUEUE_NAME, { connection });
    queue
      .on('error', () => {})
      .once('error', () => notify('The queue cannot be reached. Waiting for it to come back.'));
    events.on('error', () => {});
    await events.waitUntilReady();
    if ((await queue.getWorkersCount()) === 0)
      notify('No worker of this version serves the queue yet. Waiting for `bandsight worker`.');
    return new QueueRunner(queue, events);
  }

  async run<Args, Result>(
    { name }: Task<Args, Result>,
    args: Args,
    { signal, onProgress }: RunOptions = {},
  ): Promise<Result> {
    signal?.throwIfAborted();
    const id = randomUUID();
    const data = { args: pack(args) };
    const cancel = (): void => this.pending.get(id)?.reject(signal?.reason);
    signal?.addEventListener('abort', cancel);
    try {
      const packed = await new Promise<string>((resolve, reject) => {
        this.pending.set(id, { name, data, onProgress, resolve, reject });
        this.queue.add(name, data, { jobId: id }).catch(reject);
      });
      return resultOf<Result>(unpack<TaskOutcome>(packed));
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.pending.delete(id);
      const withdrawal = this.withdraw(id).catch(() => {});
      this.withdrawals.add(withdrawal);
      void withdrawal.then(() => this.withdrawals.delete(withdrawal));
    }
  }

  /** A job that a worker holds cannot be removed, so it is marked for that worker to stop. */
  private async withdraw(id: string): Promise<void> {
    if (await this.queue.remove(id)) return;
    await (await this.queue.getJob(id))?.updateData({ args: '', cancelled: true });
  }

  /** Gives the queue a task again if it has lost it, and takes an ending whose event was missed. */
  private async recover(id: string, task: Pending): Promise<void> {
    const state = await this.queue.getJobState(id);
    if (!this.pending.has(id)) return;
    // Adding a job whose id is there already does nothing.
    if (state === 'unknown') await this.queue.add(task.name, task.data, { jobId: id });
    const ended = state === 'completed' || state === 'failed' ? await this.queue.getJob(id) : undefined;
    if (ended && state === 'completed') task.resolve(ended.returnvalue);
    else if (ended) task.reject(new WorkerStopped(ended.failedReason));
  }

  private planRollCall(): void {
    this.rollCall = setTimeout(async () => {
      await Promise.allSettled([...this.pending].map(([id, task]) => this.recover(id, task)));
      if (!this.isClosed) this.planRollCall();
    }, ROLL_CALL_MS);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.rollCall);
    // Tasks that have just been cancelled withdraw themselves first.
    await setImmediate();
    const closed = Promise.all(this.withdrawals).then(() =>
      Promise.all([this.events.close(), this.queue.close()]),
    );
    // With Redis gone, an orderly close would never end.
    const late = new Promise((done) => setTimeout(done, GOODBYE_MS, 'late').unref());
    if ((await Promise.race([closed, late])) === 'late')
      for (const part of [this.events, this.queue]) void part.disconnect().catch(() => {});
  }
}
