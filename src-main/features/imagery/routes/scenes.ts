import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { idParam, pathBody, someScenes, validate } from '#main/project/validate';
import { pathField } from '#main/shared/fields';
import { listScenes, removeScenes } from '#main/store/scenes';
import { changeFiles, relinked } from '../in-project/change-scene';
import { startImport } from '../in-project/import-imagery';
import { showScene, surroundingScenes, thumbnailOf } from '../in-project/show-scene';
import { bandDetails } from '../settings';

const importRequest = z.object({ path: pathField, bands: z.array(bandDetails.shape.name).optional() });

export default function sceneRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json(listScenes(engine.project)))
    .post('/import', validate('json', importRequest), async (c) => {
      const { path, ...options } = c.req.valid('json');
      return c.json(await startImport(engine, path, options));
    })
    .post('/remove', someScenes, (c) => {
      removeScenes(engine.project, c.req.valid('json').sceneIds);
      return c.json({});
    })
    .get('/:id', idParam, async (c) => c.json(await showScene(engine, c.req.valid('param').id)))
    .get('/:id/place', idParam, async (c) => c.json(await surroundingScenes(engine, c.req.valid('param').id)))
    .put('/:id/bands', idParam, validate('json', z.array(bandDetails)), async (c) => {
      const bandTable = c.req.valid('json');
      await changeFiles(engine.project, c.req.valid('param').id, () => ({ bandTable }), engine.work);
      return c.json({});
    })
    .post('/:id/relink', idParam, pathBody, async (c) => {
      const { path } = c.req.valid('json');
      await changeFiles(engine.project, c.req.valid('param').id, (set) => relinked(set, path), engine.work);
      return c.json({});
    })
    .get('/:id/thumbnail', idParam, async (c) =>
      c.body(new Uint8Array(await thumbnailOf(engine.project, c.req.valid('param').id, engine.work)), 200, {
        'content-type': 'image/jpeg',
        'cache-control': 'max-age=86400',
      }),
    );
}
