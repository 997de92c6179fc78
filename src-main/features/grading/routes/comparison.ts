import { Hono } from 'hono';
import * as z from 'zod';
import { searchWeights } from '#main/analysis/grading/comparison';
import type { Engine } from '#main/project/engine';
import { changeOf, idParam, validate } from '#main/project/validate';
import { storedBackgrounds } from '../in-project/backgrounds';
import { compareTargets } from '../in-project/comparison';
import { backgroundList, comparedTargets, pairingOrder } from '../settings';

export default function comparisonRoutes(engine: Engine) {
  return new Hono()
    .get('/scenes/:id/backgrounds', idParam, (c) =>
      c.json(storedBackgrounds(c.req.valid('param').id).read(engine.project)),
    )
    .put('/scenes/:id/backgrounds', idParam, changeOf(backgroundList), (c) => {
      storedBackgrounds(c.req.valid('param').id).change(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .post('/scenes/:id', idParam, validate('json', z.object({ targetIds: comparedTargets })), async (c) =>
      c.json(
        await compareTargets(
          engine.project,
          c.req.valid('param').id,
          c.req.valid('json').targetIds,
          engine.work,
        ),
      ),
    )
    .post('/delphi', validate('json', z.object({ bestFirst: pairingOrder })), (c) =>
      c.json(searchWeights(c.req.valid('json').bestFirst)),
    );
}
