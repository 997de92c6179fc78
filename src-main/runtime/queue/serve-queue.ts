import type { Job } from 'bullmq';
import type { TaskRunner } from '../task';
import { outcomeOf, type TaskOutcome, taskNamed } from '../task-outcome';
import { loadBullMq, pack, QUEUE_NAME, type QueuedTask, reachQueue, unpack } from './connection';

/** A task whose worker has been silent for the lock's time goes to another. Threads compute, so locks are renewed on time. */
const RECOVERY = { lockDuration: 8000, stalledInterval: 2000, maxStalledCount: 5 };
const REPORT_MS = 500;

/** Takes tasks from a queue and runs them on `runner`. `close` lets those under way finish. */
export async function serveQueue(
  address: string,
  runner: TaskRunner,
  log: (text: string) => void,
): Promise<{ close(): Promise<void> }> {
  const connection = await reachQueue(address);
  const { Queue, Worker } = loadBullMq();
  const queue = new Queue<QueuedTask>(QUEUE_NAME, { connection, skipMetasUpdate: true }).on(
    'error',
    () => {},
  );

  async function serve(job: Job<QueuedTask>): Promise<TaskOutcome> {
    const cancel = new AbortController();
    let done = 0;
    const report = async (): Promise<void> => {
      await job.updateProgress(done);
      if ((await queue.getJob(`${job.id}`))?.data.cancelled) cancel.abort();
    };
    const timer = setInterval(() => report().catch(() => {}), REPORT_MS);
    const onProgress = (share: number): void => {
      done = share;
    };
    log(`Started ${job.name} ${job.id}`);
    const outcome = await outcomeOf(async () =>
      runner.run(await taskNamed(job.name), unpack(job.data.args), { signal: cancel.signal, onProgress }),
    );
    clearInterval(timer);
    if ('fault' in outcome) log(`Failed ${job.name} ${job.id}: ${outcome.fault.message}`);
    return outcome;
  }

  const worker = new Worker<QueuedTask, string>(QUEUE_NAME, async (job) => pack(await serve(job)), {
    connection,
    concurrency: runner.concurrency,
    ...RECOVERY,
  });
  worker.on('error', (error) => log(`Queue: ${error.message}`));
  worker.on('failed', (job, error) => log(`Failed ${job?.name} ${job?.id}: ${error.message}`));
  await worker.waitUntilReady();
  return {
    async close() {
      await worker.close();
      await queue.close();
    },
  };
}
