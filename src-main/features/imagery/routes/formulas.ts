import { Hono } from 'hono';
import type { Engine } from '#main/project/engine';
import { changeOf, idParam, validate } from '#main/project/validate';
import { formulaIn, refuseBandName, storedFormulas } from '../in-project/formulas';
import { formulaList, formulaSettings } from '../settings';

export default function formulaRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json(storedFormulas.read(engine.project)))
    .put('/', changeOf(formulaList), (c) => {
      storedFormulas.change(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .post('/scenes/:id/check', idParam, validate('json', formulaSettings), async (c) => {
      refuseBandName(c.req.valid('json'));
      await engine.layers.publish(formulaIn(engine.project, c.req.valid('param').id, c.req.valid('json')));
      return c.json({});
    });
}
