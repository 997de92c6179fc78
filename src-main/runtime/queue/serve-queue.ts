import type { Job } from 'bullmq';
import { userMessage } from '#main/shared/input-error';
import type { Task, TaskRunner } from '../task';
import type { TaskOutcome } from '../task-outcome';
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

  async function outcomeOf(job: Job<QueuedTask>): Promise<TaskOutcome> {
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
    try {
      log(`Started ${job.name} ${job.id}`);
      // A thread finds a task's code by its name.
      const task = { name: job.name } as Task<unknown, unknown>;
      return { result: await runner.run(task, unpack(job.data.args), { signal: cancel.signal, onProgress }) };
    } catch (error) {
      const inputError = userMessage(error);
      if (inputError === null) throw error;
      return { inputError };
    } finally {
      clearInterval(timer);
    }
  }

  const worker = new Worker<QueuedTask, string>(QUEUE_NAME, async (job) => pack(await outcomeOf(job)), {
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
