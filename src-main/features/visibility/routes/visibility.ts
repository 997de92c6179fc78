import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { changeOf, idParam, sceneIds, someScenes, validate, wholeNumber } from '#main/project/validate';
import { summariseByClass, visibilityCsv, visibilityGeoJson } from '#main/report/visibility-tables';
import { plainTviIn } from '../in-project/plain-tvi';
import { measureScene, measureScenes, storedVisibility, tviMapOf } from '../in-project/scene-visibility';
import { mapSide, visibilitySettings } from '../settings';

const mapQuery = z.object({ side: wholeNumber.pipe(mapSide) });
const plainQuery = z.object({ target: wholeNumber.optional() });
const exported = z.object({
  sceneIds,
  format: z.enum(['csv', 'geojson']),
  kind: z.enum(['tvi', 'localTvi']).default('tvi'),
});

export default function visibilityRoutes(engine: Engine) {
  return new Hono()
    .get('/settings', (c) => c.json(storedVisibility.read(engine.project)))
    .put('/settings', changeOf(visibilitySettings), (c) => {
      storedVisibility.change(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .get('/scenes/:id', idParam, async (c) => {
      const { targets, visibility } = await measureScene(
        engine.project,
        c.req.valid('param').id,
        engine.work,
      );
      return c.json({
        ...visibility,
        targets: visibility.targets.map((target, index) => ({ ...target, id: targets[index].id })),
      });
    })
    .get('/scenes/:id/plain', idParam, validate('query', plainQuery), async (c) => {
      const { target } = c.req.valid('query');
      return c.json(await plainTviIn(engine.project, c.req.valid('param').id, target, engine.work));
    })
    .get('/scenes/:id/map', idParam, validate('query', mapQuery), async (c) => {
      const map = await tviMapOf(
        engine.project,
        c.req.valid('param').id,
        c.req.valid('query').side,
        engine.work,
      );
      return c.json(await engine.layers.publish(map));
    })
    .post('/summary', someScenes, async (c) => {
      const work = engine.preview('flight summary');
      return c.json(
        summariseByClass(await measureScenes(engine.project, c.req.valid('json').sceneIds, work)),
      );
    })
    .post('/export', validate('json', exported), async (c) => {
      const { format, kind, sceneIds: ids } = c.req.valid('json');
      const scenes = await measureScenes(engine.project, ids, engine.work);
      return c.text(
        format === 'csv' ? visibilityCsv(scenes, kind) : JSON.stringify(visibilityGeoJson(scenes, kind)),
      );
    });
}
