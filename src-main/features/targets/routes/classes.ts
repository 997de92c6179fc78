import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { validate } from '#main/project/validate';
import { changeClass, changeGroup, listClasses, listGroups } from '#main/store/classes';
import { classFields, groupName } from '../settings';

/** An edit turns `from` into `to`, where null is absence. */
export default function classRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json({ classes: listClasses(engine.project), groups: listGroups(engine.project) }))
    .post(
      '/class',
      validate(
        'json',
        z.object({
          from: classFields.extend({ id: z.int().optional() }).nullable(),
          to: classFields.nullable(),
        }),
      ),
      (c) => {
        const { from, to } = c.req.valid('json');
        changeClass(engine.project, from, to);
        return c.json({});
      },
    )
    .post(
      '/group',
      validate('json', z.object({ from: groupName.nullable(), to: groupName.nullable() })),
      (c) => {
        const { from, to } = c.req.valid('json');
        changeGroup(engine.project, from, to);
        return c.json({});
      },
    );
}
