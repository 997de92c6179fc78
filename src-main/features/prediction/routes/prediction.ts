import { Hono } from 'hono';
import type { Engine } from '#main/project/engine';
import { idParam, pathBody, validate, wholeNumber } from '#main/project/validate';
import { InputError } from '#main/shared/input-error';
import { PAPER_LEARNERS } from '#main/shared/prediction/prediction';
import { counted } from '#main/shared/wording';
import { listModels, removeModel } from '#main/store/models';
import { exportModel, importModel } from '../in-project/exchange';
import { modelReport, recommendInScene, trainInProject, unfinishedTraining } from '../in-project/models';
import { recommendSettings, trainingRequest } from '../settings';

const recommendationQuery = recommendSettings.pick({ group: true }).extend({ scene: wholeNumber });

export default function predictionRoutes(engine: Engine) {
  return new Hono()
    .get('/models', (c) => c.json(listModels(engine.project)))
    .get('/unfinished', (c) => c.json({ request: unfinishedTraining.read(engine.project) }))
    .post('/train', validate('json', trainingRequest), (c) => {
      if (engine.jobs.isRunning('train'))
        throw new InputError('A model is being trained. Wait for it, or cancel it.');
      const request = c.req.valid('json');
      return c.json(
        engine.jobs.start('train', `Train ${request.name}`, async (work) => {
          const { bands, groups, samples } = await trainInProject(engine.project, request, work);
          return `Tuned ${counted(bands.length * groups.length * PAPER_LEARNERS.length, 'model')} on ${counted(samples.length, 'sample')}.`;
        }),
      );
    })
    .post('/import', pathBody, async (c) => {
      await engine.leaveSample();
      return c.json({ id: await importModel(engine.project, c.req.valid('json').path, engine.work) });
    })
    .get('/models/:id', idParam, async (c) =>
      c.json(await modelReport(engine.project, c.req.valid('param').id, engine.work)),
    )
    .get('/models/:id/file', idParam, async (c) =>
      c.body(new Uint8Array(await exportModel(engine.project, c.req.valid('param').id, engine.work)), 200, {
        'content-type': 'application/octet-stream',
      }),
    )
    .delete('/models/:id', idParam, (c) => {
      removeModel(engine.project, c.req.valid('param').id);
      return c.json({});
    })
    .get('/models/:id/recommendation', idParam, validate('query', recommendationQuery), async (c) => {
      const { scene, group } = c.req.valid('query');
      const work = engine.preview('recommendation');
      return c.json(await recommendInScene(engine.project, scene, c.req.valid('param').id, { group }, work));
    });
}
