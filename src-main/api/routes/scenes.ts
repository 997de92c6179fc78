import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import { fingerprint } from '#main/formats/fingerprint';
import { writeWholeFile } from '#main/formats/write-whole';
import type { Engine } from '#main/jobs/engine';
import { withProjectFormulas } from '#main/jobs/scene-formulas';
import { describeIndices } from '#main/jobs/sources/indices';
import thumbnail from '#main/jobs/tasks/layers/thumbnail';
import { listScenes, readScene, removeScenes } from '#main/store/scenes';
import { listTargets } from '#main/store/targets';
import { idParam, sceneIds, userName, validate } from '../validate';

const importRequest = z.object({ path: z.string().min(1), bands: z.array(userName).optional() });

export default function sceneRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json(listScenes(engine.project)))
    .post('/import', validate('json', importRequest), async (c) => {
      const { path, ...options } = c.req.valid('json');
      return c.json(await engine.importImagery(path, options));
    })
    .post('/remove', validate('json', z.object({ sceneIds })), (c) => {
      removeScenes(engine.project, c.req.valid('json').sceneIds);
      return c.json({});
    })
    .get('/:id', idParam, async (c) => {
      const { source, info: _, ...scene } = readScene(engine.project, c.req.valid('param').id);
      const targets = listTargets(engine.project, scene.id);
      return c.json({
        ...scene,
        targets,
        layer: await engine.layers.publish(describeIndices(withProjectFormulas(engine.project, source))),
      });
    })
    .get('/:id/thumbnail', idParam, async (c) => {
      const { source } = readScene(engine.project, c.req.valid('param').id);
      const path = join(engine.project.cacheFolder, 'thumbnails', `${fingerprint(source)}.jpg`);
      const picture = await readFile(path).catch(async () => {
        const drawn = await engine.tasks.run(thumbnail, source);
        // The cache only saves time, so a disk that refuses it is no fault.
        writeWholeFile(path, drawn).catch(() => {});
        return drawn;
      });
      return c.body(new Uint8Array(picture), 200, {
        'content-type': 'image/jpeg',
        'cache-control': 'max-age=86400',
      });
    });
}
