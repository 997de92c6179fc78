import { Hono } from 'hono';
import * as z from 'zod';
import { className } from '#main/features/targets/settings';
import type { Engine } from '#main/project/engine';
import { idParam, sceneIds, validate, wholeNumber } from '#main/project/validate';
import { CANDIDATE_FORMATS } from '#main/report/candidate-tables';
import { counted } from '#main/shared/wording';
import { countOpen, judgeCandidate, listCandidates } from '#main/store/candidates';
import { compareDetectors, latestComparison } from '../in-project/compare-detectors';
import { detectInProject, exportCandidates, previewScores, spectrumOfTarget } from '../in-project/search';
import { evaluatedVariants, searchSettings } from '../settings';

const verdict = z.object({ verdict: z.enum(['open', 'confirmed', 'rejected']), className });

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
    .post('/run', validate('json', z.object({ sceneIds, settings: searchSettings })), (c) => {
      const request = c.req.valid('json');
      return c.json(
        engine.jobs.start('detect', 'Find targets', (work) =>
          detectInProject(engine.project, request.sceneIds, request.settings, work),
        ),
      );
    })
    .post(
      '/export',
      validate('json', z.object({ sceneIds, format: z.enum(CANDIDATE_FORMATS) })),
      async (c) => {
        const { format, sceneIds: ids } = c.req.valid('json');
        return c.body(new Uint8Array(await exportCandidates(engine.project, ids, format)));
      },
    )
    .get('/open', (c) => c.json(countOpen(engine.project)))
    .get('/scenes/:id/candidates', idParam, (c) =>
      c.json(listCandidates(engine.project, c.req.valid('param').id)),
    )
    .put('/candidates/:id', idParam, validate('json', verdict), (c) => {
      const judged = c.req.valid('json');
      judgeCandidate(engine.project, c.req.valid('param').id, judged.verdict, judged.className);
      return c.json({});
    })
    .get('/evaluation', (c) => c.json({ latest: latestComparison.read(engine.project) }))
    .post('/evaluation', validate('json', z.object({ sceneIds, variants: evaluatedVariants })), (c) => {
      const request = c.req.valid('json');
      return c.json(
        engine.jobs.start('evaluate-detectors', 'Compare detectors', async (work) => {
          const count = await compareDetectors(engine.project, request.sceneIds, request.variants, work);
          return `Compared ${counted(count, 'detector')}.`;
        }),
      );
    });
}
