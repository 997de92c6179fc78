import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '../engine';
import { validate, wholeNumber } from '../validate';

const corner = z.coerce.number().int();
const bounds = z.object({ x: corner, y: corner, width: wholeNumber, height: wholeNumber });

export default function chipRoutes({ layers }: Engine) {
  return new Hono().get('/:layer', validate('query', bounds), async (c) =>
    c.json(await layers.chips(c.req.param('layer'), c.req.valid('query'))),
  );
}
