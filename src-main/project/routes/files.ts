import { Hono } from 'hono';
import * as z from 'zod';
import { browseFiles } from '../browse-files';
import { validate } from '../validate';

export default function fileRoutes() {
  return new Hono().get('/', validate('query', z.object({ path: z.string() })), async (c) =>
    c.json(await browseFiles(c.req.valid('query').path)),
  );
}
