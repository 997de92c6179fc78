// The entry of every worker thread.

import { getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { limitCaches } from '#main/formats/cache';
import { releaseFreeMemory } from '#main/kernels/addon';
import { outcomeOf, taskNamed } from './task-outcome';
import type { ThreadAnswer, ThreadRequest, ThreadSetup } from './thread';

const BACKGROUND_PRIORITY = 10;
/** Pages that are given back cost time when they are taken again. */
const RELEASE_INTERVAL_MS = 1000;
let releasedAt = 0;

const { isBackground }: ThreadSetup = workerData;
// Only Linux gives each thread a priority of its own.
if (isBackground && process.platform === 'linux') setPriority(Math.max(getPriority(), BACKGROUND_PRIORITY));

async function answer({ id, name, args, cacheBytes, isTight, state }: ThreadRequest): Promise<void> {
  function progress(share: number): void {
    if (Atomics.load(state.cancelled, 0)) throw new Error('Cancelled');
    state.done[0] = share;
  }
  Atomics.store(state.started, 0, 1);
  limitCaches(cacheBytes);
  if (isTight && performance.now() - releasedAt > RELEASE_INTERVAL_MS) {
    releasedAt = performance.now();
    releaseFreeMemory();
  }
  const outcome = await outcomeOf(async () => {
    progress(0);
    return (await taskNamed(name)).run(args, progress);
  });
  const send = async (sent: ThreadAnswer['outcome']): Promise<void> =>
    parentPort?.postMessage({ id, outcome: sent } satisfies ThreadAnswer);
  // A result that cannot be cloned is the task's fault, and no crash of the thread.
  const sending = await outcomeOf(() => send(outcome));
  if ('fault' in sending) await send(sending);
}

parentPort?.on('message', answer);
