import { basename } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import { pathField } from '#main/shared/fields';
import { InputError } from '#main/shared/input-error';
import { isProject } from '#main/store/project';
import type { Engine } from '../engine';
import { exportProject } from '../export-project';
import { importProject } from '../import-project';
import { validate } from '../validate';

export default function projectRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => {
      const { id, name, folder, isReadOnly } = engine.project;
      const { home } = engine;
      const recent = home
        .recentProjects()
        .filter((other) => other !== folder && other !== home.sampleProject);
      return c.json({
        id,
        name,
        folder,
        isReadOnly,
        notice: engine.notice,
        isSample: engine.isSample,
        sampleFolder: home.sampleProject,
        recent,
      });
    })
    .post('/open', validate('json', z.object({ folder: pathField, create: z.boolean() })), async (c) => {
      const { folder, create } = c.req.valid('json');
      if (!create && !isProject(folder) && folder !== engine.home.sampleProject) {
        throw new InputError(`${folder}: not a Bandsight project. To bring in imagery, use Import.`);
      }
      if (create && isProject(folder))
        throw new InputError(
          `${folder}: a project of that name is there already. Open it, or choose another name.`,
        );
      await engine.openProject(folder);
      return c.json({});
    })
    .post('/export', validate('json', z.object({ path: pathField, withImagery: z.boolean() })), (c) => {
      const { project } = engine;
      const { path, withImagery } = c.req.valid('json');
      return c.json(
        engine.jobs.start('export-project', `Export ${project.name}`, async (work) => {
          await exportProject(project, path, withImagery, work);
          return `Wrote ${path}`;
        }),
      );
    })
    .post('/import', validate('json', z.object({ path: pathField, folder: pathField })), (c) => {
      const { path, folder } = c.req.valid('json');
      return c.json(
        engine.jobs.start('import-project', `Import ${basename(path)}`, async (work) => {
          await importProject(path, folder, work);
          await engine.home.noteOpened(folder);
          return `Wrote ${folder}`;
        }),
      );
    });
}
