import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { changeOf, idParam, pathBody, someScenes, validate } from '#main/project/validate';
import { pathField } from '#main/shared/fields';
import { counted } from '#main/shared/wording';
import { listScenes, removeScenes } from '#main/store/scenes';
import { changeBandTable, changeNoData } from '../in-project/change-scene';
import { importAgain, startImport } from '../in-project/import-imagery';
import { relinkScenes } from '../in-project/relink';
import { showScene, surroundingScenes, thumbnailOf } from '../in-project/show-scene';
import { bandDetails, bandTableField, noDataSettings } from '../settings';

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
    .put('/:id/bands', idParam, changeOf(bandTableField), async (c) => {
      await changeBandTable(engine.project, c.req.valid('param').id, c.req.valid('json'), engine.work);
      return c.json({});
    })
    .put('/:id/no-data', idParam, validate('json', noDataSettings), async (c) => {
      await changeNoData(engine.project, c.req.valid('param').id, c.req.valid('json').fill, engine.work);
      return c.json({});
    })
    .post('/:id/import', idParam, (c) =>
      c.json(
        engine.jobs.start('import', 'Import a scene again', (work) =>
          importAgain(engine, c.req.valid('param').id, work).then(() => 'Imported 1 scene.'),
        ),
      ),
    )
    .post('/:id/relink', idParam, pathBody, (c) =>
      c.json(
        engine.jobs.start('relink', 'Find moved files', async (work) => {
          const count = await relinkScenes(
            engine.project,
            c.req.valid('param').id,
            c.req.valid('json').path,
            work,
          );
          return `Found the files of ${counted(count, 'scene')}.`;
        }),
      ),
    )
    .get('/:id/thumbnail', idParam, async (c) =>
      c.body(new Uint8Array(await thumbnailOf(engine.project, c.req.valid('param').id, engine.work)), 200, {
        'content-type': 'image/jpeg',
        'cache-control': 'max-age=86400',
      }),
    );
}
