import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '#main/jobs/engine';
import { withProjectFormulas } from '#main/jobs/scene-formulas';
import { describeCalc } from '#main/jobs/sources/calc';
import { LONGEST_EXPRESSION } from '#main/model/formula';
import { listFormulas, saveFormulas } from '#main/store/formulas';
import { readScene } from '#main/store/scenes';
import { idParam, userName, validate } from '../validate';

const formula = z.object({ name: userName, expression: z.string().trim().min(1).max(LONGEST_EXPRESSION) });
const formulas = z
  .array(formula)
  .max(50)
  .refine(
    (list) => new Set(list.map(({ name }) => name)).size === list.length,
    'Two formulas have the same name.',
  );

export default function formulaRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json(listFormulas(engine.project)))
    .put('/', validate('json', formulas), (c) => {
      saveFormulas(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .post('/scenes/:id/check', idParam, validate('json', formula), async (c) => {
      const { source } = readScene(engine.project, c.req.valid('param').id);
      await engine.layers.publish(
        describeCalc(withProjectFormulas(engine.project, source), c.req.valid('json')),
      );
      return c.json({});
    });
}
