import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { sceneIds, validate, wholeNumber } from '#main/project/validate';
import { oneOf } from '#main/shared/fields';
import { INDEX_NAMES } from '#main/shared/prediction/prediction';
import { indexIn, optimisedIndices, optimiseInProject } from '../in-project/indices';
import { indexSettings } from '../settings';

const layerQuery = z.object({ scene: wholeNumber, group: z.string(), kind: oneOf('the index', INDEX_NAMES) });

export default function indexRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json(optimisedIndices.read(engine.project)))
    .get('/layer', validate('query', layerQuery), async (c) => {
      const { scene, group, kind } = c.req.valid('query');
      return c.json(await engine.layers.publish(indexIn(engine.project, scene, group, kind)));
    })
    .post('/', validate('json', indexSettings.extend({ sceneIds })), (c) => {
      const { sceneIds: ids, ...settings } = c.req.valid('json');
      return c.json(
        engine.jobs.start('index', `Optimise an index for group ${settings.group}`, async (work) => {
          await optimiseInProject(engine.project, ids, settings, work);
          return 'The indices are ready.';
        }),
      );
    });
}
