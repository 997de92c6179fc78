import { Hono } from 'hono';
import type { Engine } from '../engine';
import { idParam } from '../validate';

export default function jobRoutes({ jobs }: Engine) {
  return new Hono()
    .get('/', (c) => c.json(jobs.list()))
    .post('/:id/announced', idParam, (c) => {
      jobs.noteAnnounced(c.req.valid('param').id);
      return c.json({});
    })
    .post('/:id/cancel', idParam, (c) => {
      jobs.cancel(c.req.valid('param').id);
      return c.json({});
    });
}
