import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '#main/project/engine';
import { withProjectFormulas } from '#main/project/scene-formulas';
import { idParam, userName, validate } from '#main/project/validate';
import { LONGEST_EXPRESSION } from '#main/shared/imagery/formula';
import { listFormulas, saveFormulas } from '#main/store/formulas';
import { readScene } from '#main/store/scenes';
import { describeCalc } from '../sources/calc';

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
