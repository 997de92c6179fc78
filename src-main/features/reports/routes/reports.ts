import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { z } from 'zod';
import type { Engine } from '#main/project/engine';
import { validate } from '#main/project/validate';
import { InputError } from '#main/shared/input-error';
import { DETAIL_LIMITS } from '#main/shared/reports/report';
import { listReports } from '#main/store/reports';
import { saveSetting } from '#main/store/settings';
import { draftId, reportDetails, reportFile, saveDraft, writeDraft } from '../in-project/drafts';

const details = z.object({
  title: z.string().trim().min(1).max(DETAIL_LIMITS.title),
  author: z.string().trim().max(DETAIL_LIMITS.author),
  banner: z.string().trim().max(DETAIL_LIMITS.banner),
});
const file = z.object({ id: z.string().regex(/^[\da-f]+$/), format: z.enum(['pdf', 'html']) });

export default function reportRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => {
      const { project } = engine;
      const id = draftId(project);
      return c.json({
        details: reportDetails(project),
        draft: { id, isReady: reportFile(project, id, 'html') !== null },
        saved: listReports(project),
      });
    })
    .put('/details', validate('json', details), (c) => {
      saveSetting(engine.project, 'reportDetails', c.req.valid('json'));
      return c.json({});
    })
    .post('/draft', (c) =>
      c.json(
        engine.jobs.start('report', 'Draw up the report', (work) =>
          writeDraft(engine.project, engine.isSample, work).then(() => 'The report is ready.'),
        ),
      ),
    )
    .post('/save', async (c) => c.json(await saveDraft(engine.project)))
    .get('/:id/:format', validate('param', file), async (c) => {
      const { id, format } = c.req.valid('param');
      const path = reportFile(engine.project, id, format);
      if (!path) throw new InputError('That report’s file is no longer in the project folder.');
      return c.body(await readFile(path), 200, { 'content-type': getMimeType(path) ?? '' });
    });
}
