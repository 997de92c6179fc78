import { Hono } from 'hono';
import * as z from 'zod';
import { startExport } from '#main/features/findings/in-project/exports';
import { exportSettings } from '#main/features/findings/settings';
import type { Engine } from '#main/project/engine';
import { idParam, validate } from '#main/project/validate';
import { compareFlights } from '../in-project/compare-flights';
import { changesOf, scenesOf, storedComparisons } from '../in-project/comparisons';
import { objectHistory } from '../in-project/object-history';
import { startSampleDates } from '../in-project/sample-dates';
import { changeMap, pairFindings } from '../in-project/show-changes';
import { changeSettings, pairField } from '../settings';

const pairBody = validate('json', pairField);

export default function changeRoutes(engine: Engine) {
  return new Hono()
    .get('/pairs', (c) => c.json(storedComparisons.read(engine.project).map(({ pair }) => pair)))
    .post(
      '/run',
      validate('json', z.object({ pair: pairField, settings: changeSettings.prefault({}) })),
      (c) => {
        const { pair, settings } = c.req.valid('json');
        return c.json(
          engine.jobs.startOnce('change', 'Compare two flights', (work) =>
            compareFlights(engine.project, pair, settings, work),
          ),
        );
      },
    )
    .post('/sample', (c) => c.json(startSampleDates(engine)))
    .post('/objects', pairBody, async (c) => {
      const pair = c.req.valid('json');
      return c.json(changesOf(engine.project, pair, await scenesOf(engine.project, pair, engine.work)));
    })
    .post('/map', pairBody, async (c) => c.json(await changeMap(engine, c.req.valid('json'))))
    .get('/views/:id/history', idParam, async (c) =>
      c.json(await objectHistory(engine.project, c.req.valid('param').id, engine.work)),
    )
    .post('/export', validate('json', exportSettings.extend({ pair: pairField })), (c) => {
      const { pair, format, scope } = c.req.valid('json');
      return c.json(startExport(engine, format, (work) => pairFindings(engine, pair, scope, work)));
    });
}
