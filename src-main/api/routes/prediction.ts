import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '#main/jobs/engine';
import { deleteModel, importModel, trainInProject, unfinishedTraining } from '#main/jobs/project-models';
import { remember } from '#main/jobs/remember';
import recommend from '#main/jobs/tasks/prediction/recommend';
import readReport from '#main/jobs/tasks/prediction/report';
import { Work } from '#main/jobs/work';
import { InputError } from '#main/model/input-error';
import { PAPER_LEARNERS } from '#main/model/prediction';
import { trainingSchema } from '#main/model/training-settings';
import { areaOf } from '#main/model/window';
import { counted } from '#main/model/wording';
import { listModels, modelPath } from '#main/store/models';
import { readScene } from '#main/store/scenes';
import { idParam, sceneIds, userName, validate, wholeNumber } from '../validate';

/** A larger scene would hold up the map's tiles, px. */
const QUICK_SCENE = 2048 ** 2;

export default function predictionRoutes(engine: Engine) {
  return new Hono()
    .get('/models', (c) => c.json(listModels(engine.project)))
    .get('/unfinished', (c) => c.json({ request: unfinishedTraining(engine.project) }))
    .post(
      '/train',
      validate('json', z.object({ name: userName, sceneIds, settings: trainingSchema })),
      (c) => {
        if (engine.jobs.list().some(({ kind, state }) => kind === 'train' && state === 'running')) {
          throw new InputError('A model is being trained. Wait for it, or cancel it.');
        }
        const { project } = engine;
        const request = c.req.valid('json');
        return c.json(
          engine.jobs.start('train', `Train ${request.name}`, async (work) => {
            const { bands, groups, samples } = await trainInProject(project, request, work);
            return `Tuned ${counted(bands.length * groups.length * PAPER_LEARNERS.length, 'model')} on ${counted(samples.length, 'sample')}.`;
          }),
        );
      },
    )
    .post('/import', validate('json', z.object({ path: z.string() })), async (c) =>
      c.json({ id: await importModel(engine.project, c.req.valid('json').path, engine.previews) }),
    )
    .get('/models/:id', idParam, async (c) =>
      c.json(
        await engine.previews.run(readReport, { model: modelPath(engine.project, c.req.valid('param').id) }),
      ),
    )
    .get('/models/:id/file', idParam, async (c) =>
      c.body(await readFile(modelPath(engine.project, c.req.valid('param').id)), 200, {
        'content-type': 'application/octet-stream',
      }),
    )
    .delete('/models/:id', idParam, async (c) => {
      await deleteModel(engine.project, c.req.valid('param').id);
      return c.json({});
    })
    .get(
      '/models/:id/recommendation',
      idParam,
      validate('query', z.object({ scene: wholeNumber, group: z.string() })),
      async (c) => {
        const { project } = engine;
        const { scene: sceneId, group } = c.req.valid('query');
        const { name, source, info } = readScene(project, sceneId);
        const inputs = { name, source, group, model: modelPath(project, c.req.valid('param').id) };
        const work =
          areaOf(info) <= QUICK_SCENE ? engine.previews : new Work(engine.tasks, undefined, c.req.raw.signal);
        return c.json(
          await remember(project, { sceneId, kind: 'recommendation', inputs }, () =>
            work.run(recommend, inputs),
          ),
        );
      },
    );
}
