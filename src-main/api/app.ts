import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { packagePath } from '#main/package-path';
import type { Engine } from '#main/project/engine';
import { byFileName } from '#main/shared/by-file-name';
import { messageOf, userMessage } from '#main/shared/input-error';

const MAX_BODY_BYTES = 64 * 2 ** 20;

/** `routes/<feature>.ts` is served at `/api/<feature>`. */
const features = byFileName(
  import.meta.glob<(engine: Engine) => Hono>('../**/routes/*.ts', {
    import: 'default',
    eager: true,
  }),
);

const SELF = ["'self'"];
const policy = secureHeaders({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: SELF,
    // Mantine writes its theme into a style element.
    styleSrc: [...SELF, "'unsafe-inline'"],
    imgSrc: [...SELF, 'data:', 'blob:'],
    fontSrc: SELF,
    connectSrc: SELF,
    frameSrc: SELF,
    frameAncestors: SELF,
    baseUri: ["'none'"],
    formAction: ["'none'"],
  },
});

async function rendererFile(path: string): Promise<Response> {
  const body = await readFile(packagePath(`out/renderer${path}`)).catch(() => null);
  if (!body) throw new HTTPException(404, { message: `${path} is not part of Bandsight.` });
  // Built assets have their content's hash in their names.
  const caching = path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache';
  return new Response(body, {
    headers: { 'content-type': getMimeType(path) ?? '', 'cache-control': caching },
  });
}

/** The engine's one entry for the screens, which both the desktop and the browser host mount. */
export function createApp(engine: Engine): Hono {
  const app = new Hono().use(policy, bodyLimit({ maxSize: MAX_BODY_BYTES }));
  for (const [name, routes] of features) app.route(`/api/${name}`, routes(engine));
  return app
    .get('/', () => rendererFile('/index.html'))
    .get('/assets/:file{\\w[\\w.-]*}', (c) => rendererFile(`/assets/${c.req.param('file')}`))
    .onError((error, c) => {
      if (error instanceof HTTPException) return c.json({ message: error.message }, error.status);
      const isOurs = userMessage(error) === null && error.name !== 'AbortError';
      if (isOurs) console.error(error);
      return c.json({ message: messageOf(error) }, isOurs ? 500 : 400);
    });
}
