import { basename } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { idParam, pathBody, someScenes, validate } from '#main/project/validate';
import { listFlights, readFlight } from '#main/store/flights';
import { capturesOfFlight, viewsOf } from '../in-project/captures';
import { arrivalIn } from '../in-project/drafts';
import { dateFlights, mergeFlights, noteFlight, splitFlight } from '../in-project/edit-flights';
import { flightMap } from '../in-project/flight-map';
import { addMosaicScene, drawMosaic, findMosaicScene, mosaicWriter } from '../in-project/mosaic-scene';
import { moveFlight, placeFlight } from '../in-project/place-flight';
import { startSampleCard } from '../in-project/sample-card';
import { flightDates, flightNotes, lonLatField, mergedFlights, moveField } from '../settings';

export default function flightRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json(listFlights(engine.project)))
    .get('/arrival', (c) => c.json(arrivalIn(engine.project)))
    .post('/sample-card', (c) => c.json(startSampleCard(engine)))
    .post('/merge', validate('json', z.object({ flightIds: mergedFlights })), (c) =>
      c.json({ id: mergeFlights(engine.project, c.req.valid('json').flightIds) }),
    )
    .post('/dates', validate('json', z.object({ dates: flightDates })), (c) => {
      dateFlights(engine.project, c.req.valid('json').dates);
      return c.json({});
    })
    .put('/:id', idParam, validate('json', flightNotes.partial()), (c) => {
      noteFlight(engine.project, c.req.valid('param').id, c.req.valid('json'));
      return c.json({});
    })
    .post('/:id/split', idParam, someScenes, (c) =>
      c.json({ id: splitFlight(engine.project, c.req.valid('param').id, c.req.valid('json').sceneIds) }),
    )
    .get('/:id/map', idParam, async (c) => c.json(await flightMap(engine, c.req.valid('param').id)))
    .post('/:id/views', idParam, validate('json', z.object({ lonLat: lonLatField })), (c) =>
      c.json(viewsOf(capturesOfFlight(engine.project, c.req.valid('param').id), c.req.valid('json').lonLat)),
    )
    .post('/:id/place', idParam, (c) => {
      const { project, jobs } = engine;
      const { id, name } = readFlight(project, c.req.valid('param').id);
      const step = project.history.inSteps({
        label: `placing the flight ${name}`,
        screen: 'flights',
        itemId: id,
      });
      return c.json(
        jobs.startOnce('place-flight', `Place ${name}`, (work) => placeFlight(project, id, step, work)),
      );
    })
    .post('/:id/move', idParam, validate('json', z.object({ move: moveField })), (c) => {
      moveFlight(engine.project, c.req.valid('param').id, c.req.valid('json').move);
      return c.json({});
    })
    .post('/:id/mosaic/draw', idParam, (c) => {
      const { project, jobs } = engine;
      const captures = capturesOfFlight(project, c.req.valid('param').id);
      return c.json(
        jobs.start('draw-mosaic', 'Draw the mosaic', (work) =>
          drawMosaic(project, captures, work).then(() => 'The mosaic is drawn.'),
        ),
      );
    })
    .post('/:id/mosaic/export', idParam, pathBody, (c) => {
      const { path } = c.req.valid('json');
      const write = mosaicWriter(engine.project, c.req.valid('param').id, path);
      return c.json(
        engine.jobs.start('export', `Export ${basename(path)}`, (work) =>
          write(work).then(() => `Wrote ${path}.`),
        ),
      );
    })
    .get('/:id/mosaic/scene', idParam, (c) =>
      c.json({ sceneId: findMosaicScene(engine.project, c.req.valid('param').id) }),
    )
    .post('/:id/mosaic/scene', idParam, (c) => {
      const { project, jobs } = engine;
      const { id, name } = readFlight(project, c.req.valid('param').id);
      return c.json(
        jobs.startOnce('mosaic-scene', `Make the mosaic of ${name}`, (work) =>
          addMosaicScene(project, id, work).then(() => 'The mosaic is now one of the flight’s scenes.'),
        ),
      );
    });
}
