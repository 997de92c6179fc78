import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { idParam, someScenes, validate, wholeNumber } from '#main/project/validate';
import { gradesCsv } from '#main/report/grade-tables';
import { counted } from '#main/shared/wording';
import { linkViews } from '#main/store/objects';
import { addWeightSet, listWeightSets } from '#main/store/weight-sets';
import { placementMapOf } from '../in-project/placement-map';
import { gradeAssets, storedAssets } from '../in-project/project-assets';
import { chosenWeights, gradeSettings, gradesOnScreen } from '../in-project/scene-grades';
import { assetName, weightSetFields } from '../settings';

const targetParam = validate('param', z.object({ id: wholeNumber, target: wholeNumber }));
const links = z.array(z.object({ targetId: z.int(), asset: assetName.nullable() }));

export default function gradeRoutes(engine: Engine) {
  return new Hono()
    .get('/scenes/:id', idParam, async (c) =>
      c.json(await gradesOnScreen(engine.project, c.req.valid('param').id, engine.work)),
    )
    .post('/run', someScenes, (c) =>
      c.json(
        engine.jobs.start('grade', 'Grade targets', async (work) => {
          return `Graded ${counted(await gradeAssets(engine.project, c.req.valid('json').sceneIds, work), 'target')}.`;
        }),
      ),
    )
    .post('/assets', someScenes, async (c) =>
      c.json(await storedAssets(engine.project, c.req.valid('json').sceneIds, engine.work)),
    )
    .post('/export', someScenes, async (c) =>
      c.text(
        gradesCsv((await storedAssets(engine.project, c.req.valid('json').sceneIds, engine.work)).assets),
      ),
    )
    .post('/links', validate('json', links), (c) => {
      linkViews(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .get('/weights', (c) =>
      c.json({ sets: listWeightSets(engine.project), chosen: gradeSettings(engine.project).weights }),
    )
    .post('/weights', validate('json', weightSetFields), (c) => {
      addWeightSet(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .put('/weights/chosen', validate('json', weightSetFields.pick({ name: true })), (c) => {
      chosenWeights.save(engine.project, c.req.valid('json').name);
      return c.json({});
    })
    .get('/scenes/:id/placement/:target', targetParam, async (c) => {
      const { id, target } = c.req.valid('param');
      return c.json({ map: (await placementMapOf(engine.project, id, target, engine.work)).stored ?? null });
    })
    .post('/scenes/:id/placement/:target', targetParam, async (c) => {
      const { id, target } = c.req.valid('param');
      const { compute } = await placementMapOf(engine.project, id, target, engine.work);
      return c.json(
        engine.jobs.start('placement', 'Placement map', (work) =>
          compute(work).then(() => 'The placement map is ready.'),
        ),
      );
    });
}
