import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { validate } from '#main/project/validate';
import {
  addGroup,
  listClasses,
  listGroups,
  removeClass,
  removeGroup,
  renameGroup,
  saveClass,
} from '#main/store/classes';
import { classFields, groupName } from '../settings';

/** An edit turns `from` into `to`, where null is absence. Swapping the two undoes it. */
export default function classRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json({ classes: listClasses(engine.project), groups: listGroups(engine.project) }))
    .post(
      '/class',
      validate('json', z.object({ from: classFields.nullable(), to: classFields.nullable() })),
      (c) => {
        const { from, to } = c.req.valid('json');
        if (to) saveClass(engine.project, from?.name ?? null, to);
        else if (from) removeClass(engine.project, from.name);
        return c.json({});
      },
    )
    .post(
      '/group',
      validate('json', z.object({ from: groupName.nullable(), to: groupName.nullable() })),
      (c) => {
        const { from, to } = c.req.valid('json');
        if (from && to) renameGroup(engine.project, from, to);
        else if (to) addGroup(engine.project, to);
        else if (from) removeGroup(engine.project, from);
        return c.json({});
      },
    );
}
