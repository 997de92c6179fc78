import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '#main/project/engine';
import { idParam, sceneIds, userName, validate, wholeNumber } from '#main/project/validate';
import { gradesCsv } from '#main/report/grade-tables';
import { counted } from '#main/shared/wording';
import { saveAssetLinks } from '#main/store/assets';
import { saveSetting } from '#main/store/settings';
import { addWeightSet, listWeightSets } from '#main/store/weight-sets';
import { placementMapOf } from '../in-project/placement-map';
import {
  assetsOf,
  completeGrades,
  gradeScenes,
  gradeSettings,
  pendingCount,
  storedGrades,
} from '../in-project/scene-grades';

/** Up to this many targets are graded while the screen waits; more are a job. */
const GRADED_AT_ONCE = 16;
const NOT_YET = 'It has not been graded yet.';

const someScenes = validate('json', z.object({ sceneIds }));
const targetParam = validate('param', z.object({ id: wholeNumber, target: wholeNumber }));
const links = z.array(z.object({ targetId: z.int(), asset: userName.nullable() }));
const weights = z
  .array(z.number().min(0).max(1))
  .length(4)
  .refine(
    (shares) => Math.abs(shares.reduce((sum, share) => sum + share) - 1) < 1e-6,
    'The weights must sum to 1.',
  );

export default function gradeRoutes(engine: Engine) {
  return new Hono()
    .get('/scenes/:id', idParam, async (c) => {
      const grades = storedGrades(engine.project, c.req.valid('param').id);
      if (pendingCount(grades) <= GRADED_AT_ONCE)
        await completeGrades(engine.project, grades, engine.previews);
      return c.json({
        pending: pendingCount(grades),
        targets: grades.entries.map(({ target, graded }) => ({ id: target.id, graded: graded ?? null })),
      });
    })
    .post('/run', someScenes, (c) =>
      c.json(
        engine.jobs.start('grade', 'Grade targets', async (work) => {
          const scenes = await gradeScenes(engine.project, c.req.valid('json').sceneIds, work);
          return `Graded ${counted(scenes.flatMap(({ entries }) => entries.filter(({ graded }) => graded)).length, 'target')}.`;
        }),
      ),
    )
    .post('/assets', someScenes, (c) => {
      const scenes = c.req.valid('json').sceneIds.map((id) => storedGrades(engine.project, id));
      return c.json({
        pending: scenes.reduce((sum, scene) => sum + pendingCount(scene), 0),
        assets: assetsOf(engine.project, scenes, NOT_YET),
      });
    })
    .post('/export', someScenes, (c) => {
      const scenes = c.req.valid('json').sceneIds.map((id) => storedGrades(engine.project, id));
      return c.text(gradesCsv(assetsOf(engine.project, scenes, NOT_YET)));
    })
    .post('/links', validate('json', links), (c) => {
      saveAssetLinks(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .get('/weights', (c) =>
      c.json({ sets: listWeightSets(engine.project), chosen: gradeSettings(engine.project).weights }),
    )
    .post('/weights', validate('json', z.object({ name: userName, weights })), (c) => {
      addWeightSet(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .put('/weights/chosen', validate('json', z.object({ name: userName })), (c) => {
      saveSetting(engine.project, 'weightSet', c.req.valid('json').name);
      return c.json({});
    })
    .get('/scenes/:id/placement/:target', targetParam, (c) => {
      const { id, target } = c.req.valid('param');
      return c.json({ map: placementMapOf(engine.project, id, target).stored ?? null });
    })
    .post('/scenes/:id/placement/:target', targetParam, (c) => {
      const { id, target } = c.req.valid('param');
      const { compute } = placementMapOf(engine.project, id, target);
      return c.json(
        engine.jobs.start('placement', 'Placement map', (work) =>
          compute(work).then(() => 'The placement map is ready.'),
        ),
      );
    });
}
