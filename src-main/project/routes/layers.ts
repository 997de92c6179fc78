import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '../engine';
import { validate, wholeNumber } from '../validate';

const bands = z
  .string()
  .transform((list): unknown[] => list.split(','))
  .pipe(z.array(wholeNumber).max(16));
const point = z.object({ x: wholeNumber, y: wholeNumber });
const tile = point.extend({ level: wholeNumber.max(24), bands });

export default function layerRoutes({ layers }: Engine) {
  return new Hono()
    .get('/:layer/tile', validate('query', tile), async (c) => {
      const { x, y, level, bands: wanted } = c.req.valid('query');
      // The screen colours the values, so a new stretch costs no request.
      const { buffer } = await layers.tile(c.req.param('layer'), x, y, level, wanted);
      return c.body(new Uint8Array(buffer), 200, {
        'content-type': 'application/octet-stream',
        'cache-control': 'no-store',
      });
    })
    .get('/:layer/pixel', validate('query', point), async (c) => {
      const { x, y } = c.req.valid('query');
      return c.json(await layers.pixel(c.req.param('layer'), x, y));
    })
    .get('/:layer/histograms', validate('query', z.object({ bands })), async (c) =>
      c.json(await layers.histograms(c.req.param('layer'), c.req.valid('query').bands)),
    );
}
