import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '#main/jobs/engine';
import { InputError } from '#main/model/input-error';
import { isProject } from '#main/store/project';
import { validate } from '../validate';

export default function projectRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => {
      const { name, folder } = engine.project;
      const { home } = engine;
      const recent = home
        .recentProjects()
        .filter((other) => other !== folder && other !== home.sampleProject);
      return c.json({ name, folder, isSample: engine.isSample, sampleFolder: home.sampleProject, recent });
    })
    .post(
      '/open',
      validate('json', z.object({ folder: z.string().min(1), create: z.boolean() })),
      async (c) => {
        const { folder, create } = c.req.valid('json');
        if (!create && !isProject(folder) && folder !== engine.home.sampleProject) {
          throw new InputError(`${folder}: not a Bandsight project. To bring in imagery, use Import.`);
        }
        await engine.openProject(folder);
        return c.json({});
      },
    );
}
