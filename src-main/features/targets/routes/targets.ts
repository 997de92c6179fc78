import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { idParam, pathBody, validate } from '#main/project/validate';
import { VECTOR_FORMATS } from '#main/raster/write-features';
import {
  changeTargets,
  encodeTargets,
  growOutline,
  importTargetFile,
  labelRasterWriter,
  outlineOptionsOf,
} from '../in-project/marking';
import { listObjects } from '../in-project/objects';
import { growSettings, outlineFile, targetChange } from '../settings';

/** Marking a scene, whose id is `:id`. */
export default function targetRoutes(engine: Engine) {
  return new Hono()
    .get('/objects', (c) => c.json(listObjects(engine.project)))
    .post('/:id', idParam, validate('json', targetChange), (c) =>
      c.json(changeTargets(engine.project, c.req.valid('param').id, c.req.valid('json'))),
    )
    .post('/:id/grow', idParam, validate('json', growSettings), async (c) =>
      c.json(await growOutline(engine.project, c.req.valid('param').id, c.req.valid('json'), engine.work)),
    )
    .post('/:id/options', idParam, pathBody, async (c) =>
      c.json(
        await outlineOptionsOf(
          engine.project,
          c.req.valid('param').id,
          c.req.valid('json').path,
          engine.work,
        ),
      ),
    )
    .post('/:id/import', idParam, validate('json', outlineFile), async (c) =>
      c.json(
        await importTargetFile(engine.project, c.req.valid('param').id, c.req.valid('json'), engine.work),
      ),
    )
    .post(
      '/:id/export',
      idParam,
      validate('json', z.object({ format: z.enum(VECTOR_FORMATS) })),
      async (c) => {
        const bytes = await encodeTargets(
          engine.project,
          c.req.valid('param').id,
          c.req.valid('json').format,
          engine.work,
        );
        return c.body(new Uint8Array(bytes), 200, { 'content-type': 'application/octet-stream' });
      },
    )
    .post('/:id/raster', idParam, pathBody, (c) => {
      const { path } = c.req.valid('json');
      const write = labelRasterWriter(engine.project, c.req.valid('param').id, path);
      return c.json(
        engine.jobs.start('labels', 'Export the label raster', (work) =>
          write(work).then(() => `Wrote ${path}`),
        ),
      );
    });
}
