import type { Queue, QueueEvents } from 'bullmq';
import type { RunOptions, Task, TaskRunner } from '../task';
import { resultOf, type TaskOutcome } from '../task-outcome';
import { loadBullMq, pack, QUEUE_NAME, type QueuedTask, reachQueue, unpack } from './connection';

/** Results of a command that was killed are dropped after this long. */
const KEPT = { age: 3600 };
const EVENTS_KEPT = 2000;
const GOODBYE_MS = 2000;

/** Runs tasks on the `bandsight worker` processes that serve a Redis queue. */
export class QueueRunner implements TaskRunner {
  /** Enough for the paper's 14 computers of 16 threads. */
  readonly concurrency: number = 256;
  private readonly listeners = new Map<string, RunOptions['onProgress']>();
  private readonly withdrawals: Promise<unknown>[] = [];

  private constructor(
    private readonly queue: Queue<QueuedTask, string>,
    private readonly events: QueueEvents,
  ) {
    events.on('progress', ({ jobId, data }) => this.listeners.get(jobId)?.(Number(data)));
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
    // Each waiting task listens to both.
    for (const emitter of [queue, events]) emitter.setMaxListeners(0);
    queue
      .on('error', () => {})
      .once('error', () => notify('The queue cannot be reached. Waiting for it to come back.'));
    events.on('error', () => {});
    await events.waitUntilReady();
    if ((await queue.getWorkersCount()) === 0)
      notify('No worker of this version serves the queue yet. Waiting for `bandsight worker`.');
    return new QueueRunner(queue, events);
  }

  run<Args, Result>(
    { name }: Task<Args, Result>,
    args: Args,
    { signal, onProgress }: RunOptions = {},
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const added = this.queue.add(name, { args: pack(args) });
      const cancel = (): void => {
        // A job that a worker holds cannot be removed, so it is marked for that worker to stop.
        const withdrawn = added.then((job) =>
          job.remove().catch(() => job.updateData({ args: '', cancelled: true })),
        );
        this.withdrawals.push(withdrawn.catch(() => {}));
        reject(signal?.reason);
      };
      signal?.addEventListener('abort', cancel);
      added
        .then(async (job) => {
          this.listeners.set(`${job.id}`, onProgress);
          const packed = await job
            .waitUntilFinished(this.events)
            .finally(() => this.listeners.delete(`${job.id}`));
          await job.remove();
          return resultOf<Result>(unpack<TaskOutcome>(packed));
        })
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener('abort', cancel));
    });
  }

  async close(): Promise<void> {
    const closed = Promise.all(this.withdrawals).then(() =>
      Promise.all([this.events.close(), this.queue.close()]),
    );
    // With Redis gone, an orderly close would never end.
    const late = new Promise((done) => setTimeout(done, GOODBYE_MS, 'late').unref());
    if ((await Promise.race([closed, late])) === 'late')
      for (const part of [this.events, this.queue]) void part.disconnect().catch(() => {});
  }
}
