import { basename } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import { describeClip } from '#main/formats/video/read-clip';
import type { Engine } from '#main/project/engine';
import { idParam, pathBody, validate } from '#main/project/validate';
import type { JobStatus } from '#main/shared/job';
import type { Generation } from '#main/shared/video/video-study';
import { describeTuning } from '#main/shared/video/video-study';
import { counted } from '#main/shared/wording';
import { findClip, listClips, removeClip } from '#main/store/clips';
import {
  clipResults,
  clipTable,
  detectInClip,
  frameOf,
  reopenClip,
  studyClip,
  tuneOnClip,
} from '../in-project/clips';
import type { VideoDetectSettings } from '../settings';
import { methodSettings, studySettings, tuneSettings, videoDetectSettings } from '../settings';

const frameRequest = z.object({ frame: z.int().min(0), settings: methodSettings });

export default function videoRoutes(engine: Engine) {
  /** Of the latest tuning job, while it runs. */
  let generations: Generation[] = [];

  function startDetecting(path: string, settings: VideoDetectSettings): JobStatus {
    return engine.jobs.start('video-detect', `Detect in ${basename(path)}`, async (work) => {
      const { tracks, frames } = await detectInClip(engine.project, path, settings, work);
      return `Found ${counted(tracks.length, 'track')} in ${counted(frames, 'frame')}.`;
    });
  }

  return new Hono()
    .get('/', (c) =>
      c.json(
        listClips(engine.project).map(({ id, path, stamp }) => ({ id, path, stamp, name: basename(path) })),
      ),
    )
    .post('/', pathBody, async (c) => {
      const { path } = await describeClip(c.req.valid('json').path);
      await engine.leaveSample();
      const clipId = await reopenClip(engine.project, path, engine.work);
      return c.json({ clipId, ...(clipId === null && startDetecting(path, videoDetectSettings.parse({}))) });
    })
    .get('/generations', (c) => c.json(generations))
    .get('/:id', idParam, async (c) =>
      c.json(await clipResults(engine.project, c.req.valid('param').id, engine.work)),
    )
    .delete('/:id', idParam, (c) => {
      removeClip(engine.project, c.req.valid('param').id);
      return c.json({});
    })
    .post('/:id/detect', idParam, validate('json', videoDetectSettings), (c) =>
      c.json(startDetecting(findClip(engine.project, c.req.valid('param').id).path, c.req.valid('json'))),
    )
    .post('/:id/frame', idParam, validate('json', frameRequest), async (c) => {
      const { frame, settings } = c.req.valid('json');
      return c.body(await frameOf(engine.project, c.req.valid('param').id, frame, settings, engine.work));
    })
    .post('/:id/tune', idParam, validate('json', tuneSettings), (c) => {
      generations = [];
      const onGeneration = (soFar: Generation[]): void => {
        generations = soFar;
      };
      const settings = { ...c.req.valid('json'), onGeneration };
      return c.json(
        engine.jobs.start('video-tune', `Tune ${settings.algorithm}`, async (work) =>
          describeTuning(await tuneOnClip(engine.project, c.req.valid('param').id, settings, work)),
        ),
      );
    })
    .post('/:id/study', idParam, validate('json', studySettings), (c) => {
      const { id, path } = findClip(engine.project, c.req.valid('param').id);
      return c.json(
        engine.jobs.start('video-study', `Study ${basename(path)}`, async (work) => {
          const { recommendation } = await studyClip(engine.project, id, c.req.valid('json'), work);
          return recommendation.text;
        }),
      );
    })
    .get(
      '/:id/export',
      idParam,
      validate('query', z.object({ format: z.enum(['csv', 'mot', 'study']) })),
      async (c) =>
        c.text(
          await clipTable(engine.project, c.req.valid('param').id, c.req.valid('query').format, engine.work),
        ),
    );
}
