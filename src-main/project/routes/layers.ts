import { Hono } from 'hono';
import { z } from 'zod';
import histograms from '#main/scenes/tasks/histograms';
import read from '#main/scenes/tasks/read';
import { TILE_SIDE } from '#main/shared/raster';
import type { Engine } from '../engine';
import { validate, wholeNumber } from '../validate';

const bands = z
  .string()
  .transform((list): unknown[] => list.split(','))
  .pipe(z.array(wholeNumber).max(16));
const point = z.object({ x: wholeNumber, y: wholeNumber });
const tile = point.extend({ level: wholeNumber.max(24), bands });

export default function layerRoutes({ layers, previews }: Engine) {
  return (
    new Hono()
      // Stored values as 32-bit floats, band after band. The screen colours them, so a new stretch costs no request.
      .get('/:layer/tile', validate('query', tile), async (c) => {
        const { x, y, ...request } = c.req.valid('query');
        const window = { x: x * TILE_SIDE, y: y * TILE_SIDE, width: TILE_SIDE, height: TILE_SIDE };
        const values = await previews.run(read, {
          ...request,
          window,
          source: layers.shownSourceOf(c.req.param('layer')),
        });
        return c.body(new Uint8Array(values.buffer), 200, {
          'content-type': 'application/octet-stream',
          'cache-control': 'no-store',
        });
      })
      .get('/:layer/pixel', validate('query', point), async (c) => {
        const window = { ...c.req.valid('query'), width: 1, height: 1 };
        const values = await previews.run(read, {
          source: layers.shownSourceOf(c.req.param('layer')),
          window,
          level: 0,
          bands: null,
        });
        return c.json(Array.from(values, (value) => (Number.isNaN(value) ? null : value)));
      })
      .get('/:layer/histograms', validate('query', z.object({ bands })), async (c) =>
        c.json(
          await previews.run(histograms, {
            ...c.req.valid('query'),
            source: layers.shownSourceOf(c.req.param('layer')),
          }),
        ),
      )
  );
}
