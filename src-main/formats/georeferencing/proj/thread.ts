import { type MessagePort, workerData } from 'node:worker_threads';
import { InputError } from '#main/shared/input-error';
import type { ProjReply, ProjRequest } from './ask';

const { port, answered }: { port: MessagePort; answered: Int32Array } = workerData;

/** PROJ is imported in here, so that a failure to load it is answered too: the asker is blocked, and hears no events. */
async function replyTo({ question, values }: ProjRequest): Promise<ProjReply> {
  try {
    const { QUESTIONS } = await import('./questions');
    const { freeAll, health } = await import('./library');
    const answer = (QUESTIONS[question] as (...values: unknown[]) => unknown)(...values);
    freeAll();
    return { answer, isSound: !health.hasThrown };
  } catch (error) {
    return error instanceof InputError ? { refusal: error.message } : { fault: String(error) };
  }
}

port.on('message', async (request: ProjRequest) => {
  port.postMessage(await replyTo(request));
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
});
