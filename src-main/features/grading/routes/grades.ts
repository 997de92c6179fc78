import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { idParam, someScenes, validate, wholeNumber } from '#main/project/validate';
import { gradesCsv } from '#main/report/grade-tables';
import { counted } from '#main/shared/wording';
import { linkViews, markViews } from '#main/store/objects';
import { addWeightSet, listWeightSets } from '#main/store/weight-sets';
import { gradeAssets, storedAssets } from '../in-project/project-assets';
import { chosenWeights, gradeSettings, gradesOnScreen } from '../in-project/scene-grades';
import { sitingOf } from '../in-project/siting-map';
import { readAdvice } from '../read-advice';
import { assetName, objectMarks, weightSetFields } from '../settings';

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
    .post('/export', someScenes, async (c) => {
      const { sceneIds } = c.req.valid('json');
      const { assets } = await storedAssets(engine.project, sceneIds, engine.work);
      return c.text(gradesCsv(assets, await readAdvice(), sceneIds));
    })
    .post('/links', validate('json', links), (c) => {
      linkViews(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .post('/marks', validate('json', objectMarks), (c) => {
      markViews(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .get('/advice', async (c) => c.json(await readAdvice()))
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
    .get('/scenes/:id/spot/:target', targetParam, async (c) => {
      const { id, target } = c.req.valid('param');
      const { spot } = await sitingOf(engine.project, id, target, engine.work);
      return c.json({ spot: await spot(engine.work) });
    })
    .get('/scenes/:id/siting/:target', targetParam, async (c) => {
      const { id, target } = c.req.valid('param');
      return c.json({ map: (await sitingOf(engine.project, id, target, engine.work)).stored ?? null });
    })
    .post('/scenes/:id/siting/:target', targetParam, async (c) => {
      const { id, target } = c.req.valid('param');
      const { computeMap } = await sitingOf(engine.project, id, target, engine.work);
      return c.json(
        engine.jobs.start('siting', 'Siting map', (work) =>
          computeMap(work).then(() => 'The siting map is ready.'),
        ),
      );
    });
}
