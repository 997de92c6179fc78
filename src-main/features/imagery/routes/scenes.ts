import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import { fingerprint } from '#main/formats/fingerprint';
import { definitionOf } from '#main/formats/georeferencing/systems';
import { writeWholeFile } from '#main/formats/write-whole';
import type { Engine } from '#main/project/engine';
import { withProjectFormulas } from '#main/project/scene-formulas';
import { idParam, sceneIds, userName, validate } from '#main/project/validate';
import { cornersIn, georeference } from '#main/raster/georeference';
import { forDisplay } from '#main/scenes/overviews';
import { describeIndices } from '#main/scenes/sources/indices';
import thumbnail from '#main/scenes/tasks/thumbnail';
import { listPlacedScenes, listScenes, readScene, removeScenes } from '#main/store/scenes';
import { listTargets } from '#main/store/targets';
import { changeFiles, relinked } from '../in-project/change-scene';

const importRequest = z.object({ path: z.string().min(1), bands: z.array(userName).optional() });

const nanometres = z.number().positive().nullable();
const bandDetails = z.object({
  name: userName,
  wavelengthNm: nanometres,
  widthNm: nanometres,
  unit: z.enum(['count', 'reflectance', 'celsius', 'kelvin', 'centikelvin']),
  bad: z.boolean(),
});
const MAX_NEIGHBOURS = 24;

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
      const { source, info, ...scene } = readScene(engine.project, c.req.valid('param').id);
      const targets = listTargets(engine.project, scene.id);
      return c.json({
        ...scene,
        targets,
        layer: await engine.layers.publish(describeIndices(withProjectFormulas(engine.project, source))),
        isPreparing: engine.prepare({ ...scene, source, info }),
      });
    })
    .get('/:id/place', idParam, async (c) => {
      const { id, info } = readScene(engine.project, c.req.valid('param').id);
      const here = georeference(info);
      const neighbours = (here ? listPlacedScenes(engine.project) : []).flatMap((other) => {
        const corners = other.id !== id && here && cornersIn(other.info, info);
        return corners ? [{ other, corners }] : [];
      });
      const shown = await Promise.all(
        neighbours.slice(0, MAX_NEIGHBOURS).map(async ({ other, corners }) => ({
          id: other.id,
          name: other.name,
          corners,
          // A neighbour whose file has moved still has its footprint.
          layer: await engine.layers.publish(other.source).catch(() => null),
        })),
      );
      return c.json({ definition: here && definitionOf(info), neighbours: shown });
    })
    .put('/:id/bands', idParam, validate('json', z.array(bandDetails)), async (c) => {
      await changeFiles(
        engine.project,
        c.req.valid('param').id,
        () => ({ bandTable: c.req.valid('json') }),
        engine.previews,
      );
      return c.json({});
    })
    .post('/:id/relink', idParam, validate('json', z.object({ path: z.string().min(1) })), async (c) => {
      await changeFiles(
        engine.project,
        c.req.valid('param').id,
        (set) => relinked(set, c.req.valid('json').path),
        engine.previews,
      );
      return c.json({});
    })
    .get('/:id/thumbnail', idParam, async (c) => {
      const source = forDisplay(
        engine.project.cacheFolder,
        readScene(engine.project, c.req.valid('param').id).source,
      );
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
