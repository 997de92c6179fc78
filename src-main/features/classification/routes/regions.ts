import { Hono } from 'hono';
import * as z from 'zod';
import { outlineFile } from '#main/features/targets/settings';
import type { Engine } from '#main/project/engine';
import { idParam, validate } from '#main/project/validate';
import { outlineField } from '#main/shared/fields';
import { readScene } from '#main/store/scenes';
import { editRegions, regionsOf, renameLandClass } from '../in-project/regions';
import { landClassName } from '../settings';
import { readTrainingRegions } from '../train-classifier';

const region = z.object({ className: landClassName, outline: outlineField });
const change = z.object({
  remove: z.array(z.int()),
  save: z.array(z.union([region.partial().extend({ id: z.int() }), region])),
});

export default function regionRoutes(engine: Engine) {
  return new Hono()
    .get('/:id', idParam, (c) => c.json(regionsOf(engine.project, c.req.valid('param').id)))
    .post('/:id', idParam, validate('json', change), (c) => {
      const { remove, save } = c.req.valid('json');
      return c.json(editRegions(engine.project, c.req.valid('param').id, remove, save));
    })
    .put(
      '/:id/class',
      idParam,
      validate('json', z.object({ from: landClassName, to: landClassName })),
      (c) => {
        const { from, to } = c.req.valid('json');
        renameLandClass(engine.project, c.req.valid('param').id, from, to);
        return c.json({});
      },
    )
    .post('/:id/read', idParam, validate('json', outlineFile), async (c) => {
      const { path, ...choice } = c.req.valid('json');
      const { info } = readScene(engine.project, c.req.valid('param').id);
      return c.json(await readTrainingRegions(path, choice, info, engine.work));
    });
}
