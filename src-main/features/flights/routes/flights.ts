import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { idParam, someScenes, validate } from '#main/project/validate';
import { listFlights } from '#main/store/flights';
import { mergeFlights, noteFlight, splitFlight } from '../in-project/edit-flights';
import { flightNotes, mergedFlights } from '../settings';

export default function flightRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json(listFlights(engine.project)))
    .post('/merge', validate('json', z.object({ flightIds: mergedFlights })), (c) =>
      c.json({ id: mergeFlights(engine.project, c.req.valid('json').flightIds) }),
    )
    .put('/:id', idParam, validate('json', flightNotes.partial()), (c) => {
      noteFlight(engine.project, c.req.valid('param').id, c.req.valid('json'));
      return c.json({});
    })
    .post('/:id/split', idParam, someScenes, (c) =>
      c.json({ id: splitFlight(engine.project, c.req.valid('param').id, c.req.valid('json').sceneIds) }),
    );
}
