import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import * as z from 'zod';
import { forgetUnread, unreadScenes } from '#main/features/imagery/in-project/unread-scenes';
import type { Engine } from '#main/project/engine';
import { changeOf, validate } from '#main/project/validate';
import { InputError } from '#main/shared/input-error';
import { listReports } from '#main/store/reports';
import { draftId, reportFile, saveDraft, storedDetails, writeDraft } from '../in-project/drafts';
import { reportSettings } from '../settings';

const file = z.object({ id: z.string().regex(/^[\da-f]+$/), format: z.enum(['pdf', 'html']) });

export default function reportRoutes(engine: Engine) {
  return new Hono()
    .get('/', async (c) => {
      const { project } = engine;
      const id = await draftId(project, engine.work);
      return c.json({
        details: storedDetails.read(project),
        draft: { id, isReady: reportFile(project, id, 'html') !== null },
        saved: listReports(project),
        unread: unreadScenes(project),
      });
    })
    .get('/details', (c) => c.json(storedDetails.read(engine.project)))
    .put('/details', changeOf(reportSettings), (c) => {
      storedDetails.change(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .delete('/unread', (c) => {
      forgetUnread(engine.project);
      return c.json({});
    })
    .post('/draft', (c) =>
      c.json(
        engine.jobs.start('report', 'Draw up the report', (work) =>
          writeDraft(engine.project, engine.isSample, work).then(() => 'The report is ready.'),
        ),
      ),
    )
    .post('/save', async (c) => c.json(await saveDraft(engine.project, engine.work)))
    .get('/:id/:format', validate('param', file), async (c) => {
      const { id, format } = c.req.valid('param');
      const path = reportFile(engine.project, id, format);
      if (!path) throw new InputError('That report’s file is no longer in the project folder.');
      return c.body(await readFile(path), 200, { 'content-type': getMimeType(path) ?? '' });
    });
}
