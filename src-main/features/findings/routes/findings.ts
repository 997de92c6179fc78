import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { idParam, pathBody, validate, wholeNumber } from '#main/project/validate';
import { startExport, takeExport } from '../in-project/exports';
import { flightFindings } from '../in-project/flight-findings';
import { decideOn, listMerged, mergeFindings } from '../in-project/merge';
import { decisionSettings, exportSettings } from '../settings';

const received = validate('param', z.object({ flightId: wholeNumber, id: wholeNumber }));

export default function findingRoutes(engine: Engine) {
  return new Hono()
    .post('/flights/:id/export', idParam, validate('json', exportSettings), (c) => {
      const { format, scope } = c.req.valid('json');
      const { id } = c.req.valid('param');
      return c.json(startExport(engine, format, (work) => flightFindings(engine, id, scope, work)));
    })
    .get('/exports/:id', idParam, (c) =>
      c.body(new Uint8Array(takeExport(engine.project, c.req.valid('param').id))),
    )
    .get('/flights/:id/merged', idParam, async (c) =>
      c.json(await listMerged(engine.project, c.req.valid('param').id, engine.work)),
    )
    .post('/flights/:id/merged', idParam, pathBody, async (c) => {
      const { path } = c.req.valid('json');
      return c.json({
        message: await mergeFindings(engine.project, c.req.valid('param').id, path, engine.work),
      });
    })
    .put('/decisions/:flightId/:id', received, validate('json', decisionSettings), async (c) => {
      await decideOn(engine.project, c.req.valid('param'), c.req.valid('json').decision, engine.work);
      return c.json({});
    });
}
