import { Hono } from 'hono';
import * as z from 'zod';
import { className, noteField } from '#main/features/targets/settings';
import type { Engine } from '#main/project/engine';
import { soundScene } from '#main/project/sound-scene';
import { idParam, sceneIds, validate, wholeNumber } from '#main/project/validate';
import { counted } from '#main/shared/wording';
import { listCandidates } from '../in-project/candidates';
import { compareDetectors, latestComparison } from '../in-project/compare-detectors';
import { judgeObject } from '../in-project/objects';
import { reviewProgress } from '../in-project/progress';
import { reviewList } from '../in-project/review-list';
import { detectInProject, previewScores, spectrumOfTarget } from '../in-project/search';
import { chipsOfView, colourBeside } from '../in-project/view-pictures';
import { evaluatedVariants, searchSettings } from '../settings';

const searchRequest = z.object({
  sceneIds,
  settings: searchSettings,
  soughtName: z.string().nullable().default(null),
});

const judgement = z.object({
  viewIds: z.array(z.int()).min(1),
  verdict: z.enum(['open', 'confirmed', 'rejected']).optional(),
  className: className.optional(),
  note: noteField.optional(),
  screen: z.enum(['detection', 'change']).default('detection'),
});

export default function detectionRoutes(engine: Engine) {
  return new Hono()
    .post('/scenes/:id/scores', idParam, validate('json', searchSettings), async (c) => {
      const work = engine.preview('scores');
      const { scores, ...preview } = await previewScores(
        engine.project,
        c.req.valid('param').id,
        c.req.valid('json'),
        work,
      );
      return c.json({ ...preview, layer: await engine.layers.publish(scores) });
    })
    .get('/scenes/:id/spectrum', idParam, validate('query', z.object({ target: wholeNumber })), async (c) =>
      c.json(
        await spectrumOfTarget(
          engine.project,
          c.req.valid('param').id,
          c.req.valid('query').target,
          engine.work,
        ),
      ),
    )
    .post('/run', validate('json', searchRequest), (c) => {
      const request = c.req.valid('json');
      return c.json(
        engine.jobs.startOnce('detect', 'Find targets', (work) =>
          detectInProject(engine.project, request, work),
        ),
      );
    })
    .get('/progress', async (c) => c.json(await reviewProgress(engine.project, engine.work)))
    .get('/flights/:id/objects', idParam, async (c) =>
      c.json(await reviewList(engine.project, c.req.valid('param').id, engine.work)),
    )
    .put('/objects', validate('json', judgement), (c) => {
      const { viewIds, screen, ...said } = c.req.valid('json');
      return c.json({ isTaken: judgeObject(engine.project, viewIds, said, screen) });
    })
    .get('/views/:id/chips', idParam, async (c) =>
      c.json(await chipsOfView(engine.project, c.req.valid('param').id, engine.work)),
    )
    .get('/views/:id/colour', idParam, async (c) =>
      c.json(await colourBeside(engine.project, c.req.valid('param').id, engine.work)),
    )
    .get('/scenes/:id/candidates', idParam, async (c) =>
      c.json(
        listCandidates(
          engine.project,
          await soundScene(engine.project, c.req.valid('param').id, engine.work),
        ),
      ),
    )
    .get('/evaluation', async (c) => c.json(await latestComparison(engine.project, engine.work)))
    .post('/evaluation', validate('json', z.object({ sceneIds, variants: evaluatedVariants })), (c) => {
      const request = c.req.valid('json');
      return c.json(
        engine.jobs.start('evaluate-detectors', 'Evaluate detectors', async (work) => {
          const count = await compareDetectors(engine.project, request.sceneIds, request.variants, work);
          return `Evaluated ${counted(count, 'detector')}.`;
        }),
      );
    });
}
