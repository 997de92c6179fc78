import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { createApp } from '#main/api/app';
import type { Engine } from '#main/project/engine';
import { InputError } from '#main/shared/input-error';
import { guard } from './guard';

export interface BrowserHost {
  /** The address to open, with this launch's token. */
  url: string;
  close(): void;
}

/** Serves the app on loopback. Port 0 takes any that is free. */
export async function serveInBrowser(engine: Engine, port: number): Promise<BrowserHost> {
  const token = randomBytes(24).toString('base64url');
  const host = (): string => `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const app = new Hono()
    .use(guard(token, host))
    .mount('/', createApp(engine).fetch, { replaceRequest: false });
  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`Port ${port} cannot be used (${error.code}). Choose another with --port.`);
  });
  return { url: `http://${host()}/?token=${token}`, close: () => server.close().closeAllConnections() };
}
