import { Hono } from 'hono';
import { z } from 'zod';
import { classesNamed, classNamesOf } from '#main/analysis/classification/training-regions';
import type { Engine } from '#main/project/engine';
import { idParam, outline, userName, validate } from '#main/project/validate';
import { atomically } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { changeRegions, listRegions } from '#main/store/training-regions';
import readRegions from '../tasks/read-regions';

const change = z.object({
  remove: z.array(z.int()),
  save: z.array(z.object({ id: z.int().optional(), className: userName, outline })),
});

export default function regionRoutes(engine: Engine) {
  return new Hono()
    .get('/:id', idParam, (c) => {
      const regions = listRegions(engine.project, c.req.valid('param').id);
      return c.json({ regions, classes: classesNamed(classNamesOf(regions)) });
    })
    .post('/:id', idParam, validate('json', change), (c) => {
      const { id } = c.req.valid('param');
      const { remove, save } = c.req.valid('json');
      return c.json(
        atomically(engine.project, () => {
          const ids = changeRegions(engine.project, id, remove, save);
          // Refuses more classes than a map can hold.
          classesNamed(classNamesOf(listRegions(engine.project, id)));
          return ids;
        }),
      );
    })
    .post(
      '/:id/read',
      idParam,
      validate('json', z.object({ path: z.string().min(1), field: userName.optional() })),
      async (c) =>
        c.json(
          await engine.tasks.run(readRegions, {
            ...c.req.valid('json'),
            scene: readScene(engine.project, c.req.valid('param').id).info,
          }),
        ),
    );
}
