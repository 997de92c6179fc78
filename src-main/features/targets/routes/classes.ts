import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '#main/project/engine';
import { userName, validate } from '#main/project/validate';
import {
  addGroup,
  listClasses,
  listGroups,
  removeClass,
  removeGroup,
  renameGroup,
  saveClass,
} from '#main/store/classes';

const groupName = userName.refine(
  (name) => name.toLowerCase() !== 'any',
  '"any" already stands for all targets.',
);
const targetClass = z.object({
  name: userName,
  colour: z.string().regex(/^#[\da-f]{6}$/i),
  group: groupName.nullable(),
});

/** An edit turns `from` into `to`, where null is absence. Swapping the two undoes it. */
export default function classRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json({ classes: listClasses(engine.project), groups: listGroups(engine.project) }))
    .post(
      '/class',
      validate('json', z.object({ from: targetClass.nullable(), to: targetClass.nullable() })),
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
