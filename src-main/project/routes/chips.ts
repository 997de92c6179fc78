import { Hono } from 'hono';
import { z } from 'zod';
import chips from '#main/scenes/tasks/chips';
import type { Engine } from '../engine';
import { validate, wholeNumber } from '../validate';

const corner = z.coerce.number().int();
const bounds = z.object({ x: corner, y: corner, width: wholeNumber, height: wholeNumber });

export default function chipRoutes({ layers, previews }: Engine) {
  return new Hono().get('/:layer', validate('query', bounds), async (c) =>
    c.json(
      await previews.run(chips, {
        source: layers.sourceOf(c.req.param('layer')),
        bounds: c.req.valid('query'),
      }),
    ),
  );
}
