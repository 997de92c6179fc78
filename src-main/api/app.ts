import { readFile } from 'node:fs/promises';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { packagePath } from '#main/package-path';
import type { Engine } from '#main/project/engine';
import { failureOf } from '#main/runtime/failures';
import { OTHER_PROJECT, PROJECT_HEADER, PROJECT_PARAMETER } from '#main/shared/project-naming';
import { apiRoutes } from './routes';

const MAX_BODY_BYTES = 64 * 2 ** 20;

const STATUS = { 'bad input': 400, cancelled: 409, 'worker stopped': 503, 'our fault': 500 } as const;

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

/** A window that was left behind when another opened a project must not read or change that one. */
function namedProject(engine: Engine): MiddlewareHandler {
  return (c, next) => {
    const named = c.req.header(PROJECT_HEADER) ?? c.req.query(PROJECT_PARAMETER);
    if (named === undefined || named === engine.project.id) return next();
    throw new HTTPException(OTHER_PROJECT, {
      message: `Another window has opened ${engine.project.name}, so nothing was changed.`,
    });
  };
}

/** The engine's one entry for the screens, which both the desktop and the browser host mount. */
export function createApp(engine: Engine): Hono {
  return new Hono()
    .use(policy, bodyLimit({ maxSize: MAX_BODY_BYTES }))
    .use('/api/*', namedProject(engine))
    .route('/api', apiRoutes(engine))
    .get('/', () => rendererFile('/index.html'))
    .get('/assets/:file{\\w[\\w.-]*}', (c) => rendererFile(`/assets/${c.req.param('file')}`))
    .onError((error, c) => {
      if (error instanceof HTTPException) return c.json({ message: error.message }, error.status);
      const { kind, message } = failureOf(error);
      if (kind === 'our fault') console.error(error);
      return c.json({ message }, STATUS[kind]);
    });
}
