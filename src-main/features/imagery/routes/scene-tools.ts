import { Hono } from 'hono';
import * as z from 'zod';
import { markedScene } from '#main/features/targets/in-project/marked-scene';
import type { Engine } from '#main/project/engine';
import { idParam, validate } from '#main/project/validate';
import { pathField } from '#main/shared/fields';
import { counted } from '#main/shared/wording';
import { cutScenes } from '../cut-scenes';
import { alignmentOf, correctAlignment } from '../in-project/alignment';
import { chooseLight, setAlbedos } from '../in-project/calibration';
import { exportFormula } from '../in-project/formulas';
import { importBeside } from '../in-project/import-imagery';
import { albedoSettings, alignSettings, cutSettings, formulaSettings, lightSettings } from '../settings';

export default function sceneToolRoutes(engine: Engine) {
  return new Hono()
    .get('/:id/alignment', idParam, validate('query', alignSettings), async (c) =>
      c.json(await alignmentOf(engine.project, c.req.valid('param').id, c.req.valid('query'), engine.work)),
    )
    .put(
      '/:id/alignment',
      idParam,
      validate('json', alignSettings.extend({ isCorrected: z.boolean() })),
      async (c) => {
        await correctAlignment(engine.project, c.req.valid('param').id, c.req.valid('json'), engine.work);
        return c.json({});
      },
    )
    .put('/:id/light', idParam, validate('json', lightSettings), (c) =>
      c.json(
        engine.jobs.start('calibrate', 'Calibrate a flight', async (work) => {
          await chooseLight(engine.project, c.req.valid('param').id, c.req.valid('json').light, work);
          return 'The flight is calibrated.';
        }),
      ),
    )
    .put('/:id/albedos', idParam, validate('json', albedoSettings), async (c) => {
      const { project, home } = engine;
      await setAlbedos(project, home.folder, c.req.valid('param').id, c.req.valid('json').albedos);
      return c.json({});
    })
    .post('/:id/beside', idParam, validate('json', z.object({ name: z.string() })), async (c) =>
      c.json(await importBeside(engine, c.req.valid('param').id, c.req.valid('json').name)),
    )
    .post(
      '/:id/cut',
      idParam,
      validate('json', cutSettings.and(z.object({ path: pathField }))),
      async (c) => {
        const scene = await markedScene(engine.project, c.req.valid('param').id, engine.work);
        const { path, ...settings } = c.req.valid('json');
        return c.json(
          engine.jobs.start('cut', `Cut ${scene.name}`, async (work) => {
            const count = await cutScenes([scene], path, settings, work);
            return `Wrote ${counted(count, 'capture')} to ${path}`;
          }),
        );
      },
    )
    .post(
      '/:id/formula',
      idParam,
      validate('json', formulaSettings.pick({ name: true }).extend({ path: pathField })),
      (c) => {
        const { name, path } = c.req.valid('json');
        return c.json(
          engine.jobs.start('calc', `Save ${name}`, async (work) => {
            await exportFormula(engine.project, c.req.valid('param').id, name, path, work);
            return `Wrote ${path}`;
          }),
        );
      },
    );
}
