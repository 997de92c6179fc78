import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { idParam, pathBody, validate } from '#main/project/validate';
import { VECTOR_FORMATS } from '#main/raster/write-features';
import {
  changeTargets,
  encodeTargets,
  growOutline,
  labelRasterWriter,
  readTargetFile,
} from '../in-project/marking';
import { growSettings, targetFields } from '../settings';

const change = z.object({
  remove: z.array(z.int()),
  save: z.array(targetFields.extend({ id: z.int().optional() })),
});

/** Marking a scene, whose id is `:id`. */
export default function targetRoutes(engine: Engine) {
  return new Hono()
    .post('/:id', idParam, validate('json', change), (c) => {
      const { remove, save } = c.req.valid('json');
      return c.json(changeTargets(engine.project, c.req.valid('param').id, remove, save));
    })
    .post('/:id/grow', idParam, validate('json', growSettings), async (c) =>
      c.json(await growOutline(engine.project, c.req.valid('param').id, c.req.valid('json'), engine.work)),
    )
    .post('/:id/read', idParam, pathBody, async (c) =>
      c.json(
        await readTargetFile(engine.project, c.req.valid('param').id, c.req.valid('json').path, engine.work),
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
