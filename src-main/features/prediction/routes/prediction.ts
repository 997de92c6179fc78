import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '#main/project/engine';
import { remember } from '#main/project/remember';
import { idParam, sceneIds, userName, validate, wholeNumber } from '#main/project/validate';
import { Work } from '#main/runtime/work';
import { InputError } from '#main/shared/input-error';
import { PAPER_LEARNERS } from '#main/shared/prediction/prediction';
import { trainingSchema } from '#main/shared/prediction/training-settings';
import { areaOf } from '#main/shared/window';
import { counted } from '#main/shared/wording';
import { listModels, modelPath } from '#main/store/models';
import { readScene } from '#main/store/scenes';
import { deleteModel, importModel, trainInProject, unfinishedTraining } from '../in-project/models';
import recommend from '../tasks/recommend';
import readReport from '../tasks/report';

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
