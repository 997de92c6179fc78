import {
  BroadcastChannel,
  getEnvironmentData,
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  setEnvironmentData,
  Worker,
} from 'node:worker_threads';
import { packagePath } from '#main/package-path';
import type { QUESTIONS } from './questions';

type Questions = typeof QUESTIONS;

export interface ProjRequest {
  question: keyof Questions;
  values: unknown[];
}

/** A refusal is a clause about the system, such as "the EPSG register has no code 1". */
export type ProjAnswer<Answer> = { answer: Answer; refusal?: never } | { answer?: never; refusal: string };
export type ProjReply = (ProjAnswer<unknown> | { fault: string }) & { isSound?: boolean };

/** PROJ holds its register in memory, which is given back once the questions stop. */
const IDLE_MS = 2000;
const PATIENCE_MS = 120_000;

/** Longer questions are lists of points, which are wanted once. */
const MAX_REMEMBERED_LENGTH = 4000;
const MAX_REMEMBERED = 1000;
const CHANNEL = 'PROJ answers';

// Loading PROJ takes half a second and 100 MB, and all the threads of a job open the same files. So each answer is
// told to the threads that are running, and inherited by those that start later.
const remembered = (getEnvironmentData(CHANNEL) ?? new Map()) as Map<string, ProjAnswer<unknown>>;
setEnvironmentData(CHANNEL, remembered);
const channel = new BroadcastChannel(CHANNEL).unref();
channel.onmessage = (event) => remember(...(event as { data: Parameters<typeof remember> }).data);

function remember(key: string, reply: ProjAnswer<unknown>): void {
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(key, reply);
}

let thread: { worker: Worker; port: MessagePort; answered: Int32Array; idle: NodeJS.Timeout } | undefined;

function start(): NonNullable<typeof thread> {
  const { port1, port2 } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(packagePath('out/main/proj.js'), {
    workerData: { port: port2, answered },
    transferList: [port2],
  });
  worker.unref();
  return { worker, port: port1, answered, idle: setTimeout(stop, IDLE_MS).unref() };
}

function stop(): void {
  clearTimeout(thread?.idle);
  void thread?.worker.terminate();
  thread = undefined;
}

function send(request: ProjRequest): ProjAnswer<unknown> {
  thread ??= start();
  const { port, answered, idle } = thread;
  Atomics.store(answered, 0, 0);
  port.postMessage(request);
  Atomics.wait(answered, 0, 0, PATIENCE_MS);
  idle.refresh();
  const reply: ProjReply = receiveMessageOnPort(port)?.message ?? { fault: 'no answer' };
  if (!reply.isSound) stop();
  if ('fault' in reply) throw new Error(`PROJ failed: ${reply.fault}`);
  return reply;
}

/** Waits for PROJ's answer. PROJ runs on a thread of its own because it cannot be loaded synchronously. */
export function askProj<Question extends keyof Questions>(
  question: Question,
  ...values: Parameters<Questions[Question]>
): ProjAnswer<ReturnType<Questions[Question]>> {
  const key = JSON.stringify([question, values]);
  const reply = remembered.get(key) ?? send({ question, values });
  if (key.length <= MAX_REMEMBERED_LENGTH && !remembered.has(key)) {
    remember(key, reply);
    channel.postMessage([key, reply]);
  }
  return reply as ProjAnswer<ReturnType<Questions[Question]>>;
}
