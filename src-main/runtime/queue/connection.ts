import { deserialize, serialize } from 'node:v8';
import type { RedisOptions } from 'ioredis';
import { requireNow } from '#main/require-now';
import { InputError } from '#main/shared/input-error';
import { version } from '../../../package.json';

/** Workers take only tasks from their own version, whose code gives the same results. */
export const QUEUE_NAME: string = `bandsight-${version}`;

type Address = Pick<RedisOptions, 'host' | 'port' | 'username' | 'password' | 'db' | 'tls'>;

/** A task on the queue, where the job's name is the task's. */
export interface QueuedTask {
  args: string;
  cancelled?: boolean;
}

/** BullMQ carries JSON, and tasks carry typed arrays. */
export const pack = (value: unknown): string => serialize(value).toString('base64');
export const unpack = <Value>(text: string): Value => deserialize(Buffer.from(text, 'base64'));

export const loadBullMq = (): typeof import('bullmq') => requireNow('bullmq');

/** Host and port must both be given, so that the client never falls back to an address of its own. */
export function parseQueueAddress(text: string): Address {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (
    !url ||
    !/^rediss?:$/.test(url.protocol) ||
    !url.hostname ||
    !Number(url.port) ||
    !/^\/?\d*$/.test(url.pathname)
  ) {
    throw new InputError('--queue: expected redis://HOST:PORT, or redis://:PASSWORD@HOST:PORT.');
  }
  // A percent sign that starts no escape is part of the password.
  const decoded = (part: string): string | undefined =>
    new URLSearchParams(`v=${part.replace(/[+&]/g, encodeURIComponent)}`).get('v') || undefined;
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port),
    username: decoded(url.username),
    password: decoded(url.password),
    db: Number(url.pathname.slice(1)),
    tls: url.protocol === 'rediss:' ? {} : undefined,
  };
}

/** Tries the address once, so that a wrong one fails at once. Later breaks are waited out. */
export async function reachQueue(address: string): Promise<Address> {
  const options = parseQueueAddress(address);
  const { Redis }: typeof import('ioredis') = requireNow('ioredis');
  const probe = new Redis({
    ...options,
    lazyConnect: true,
    retryStrategy: () => null,
    connectTimeout: 5000,
    commandTimeout: 5000,
  });
  let cause: Error | undefined;
  probe.on('error', (error: Error) => {
    cause ??= error;
  });
  try {
    await probe.connect();
    await probe.ping();
    return options;
  } catch (error) {
    throw new InputError(
      `The queue at ${options.host}:${options.port} cannot be used: ${(cause ?? (error as Error)).message}`,
    );
  } finally {
    probe.disconnect();
  }
}
