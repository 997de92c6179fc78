import { basename, join } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import { readBoxes } from '#main/formats/video/read-boxes';
import { describeClip } from '#main/formats/video/read-clip';
import type { Engine } from '#main/project/engine';
import { idParam, validate } from '#main/project/validate';
import { detectionsCsv, detectionsMot, studyCsv } from '#main/report/video-tables';
import { InputError } from '#main/shared/input-error';
import type { JobStatus } from '#main/shared/job';
import { DEFAULT_SEED as seed } from '#main/shared/random';
import { ALGORITHMS, METHODS, type MethodSettings, settingsFor } from '#main/shared/video/subtractors';
import type { ClipDetections } from '#main/shared/video/video';
import {
  describeTuning,
  type Generation,
  PAPER_TRIAL,
  PATHS,
  SHAPES,
  STUDY_PRESETS,
} from '#main/shared/video/video-study';
import { counted } from '#main/shared/wording';
import { findClip, listClips, readClipResult, removeClip, saveClipResult } from '#main/store/clips';
import { detectInClip } from '../in-project/clips';
import { runStudy } from '../study';
import preview, { blockAround } from '../tasks/preview';
import { type TuneRequest, tuneOnBoxes, tuneOnTrial } from '../tune';

const settings = z.object({
  method: z.enum(METHODS),
  parameters: z.record(z.string(), z.number()),
  threshold: z.number(),
});
const aircraft = z.object({
  shape: z.enum(SHAPES),
  size: z.number().min(0.1).max(40),
  contrast: z.number().min(-255).max(255),
  path: z.enum(PATHS),
});
const detectBody = z.object({ path: z.string(), settings: settings.nullable(), faint: z.boolean() });
const tuneBody = z.object({
  algorithm: z.enum(ALGORITHMS),
  aircraft,
  noise: z.number().min(0).max(255),
  boxes: z.string().nullable(),
});
const studyBody = z.object({
  preset: z.enum(['quick', 'paper']),
  algorithms: z.array(z.enum(ALGORITHMS)).min(1),
  aircraft,
});

const checked = ({ method, parameters, threshold }: MethodSettings): MethodSettings =>
  settingsFor(method, { ...parameters, threshold });

export default function videoRoutes(engine: Engine) {
  /** Of the latest tuning job, while it runs. */
  let generations: Generation[] = [];

  function detectionsOf(id: number): ClipDetections {
    const detections = readClipResult(engine.project, id, 'detections');
    if (!detections) throw new InputError('That clip is no longer in the project.');
    return detections;
  }

  function startDetecting({ path, settings: chosen, faint }: z.infer<typeof detectBody>): JobStatus {
    const { project } = engine;
    return engine.jobs.start('video-detect', `Detect in ${basename(path)}`, async (work) => {
      const { tracks, frames } = await detectInClip(
        project,
        path,
        { settings: chosen && checked(chosen), faint },
        work,
      );
      return `Found ${counted(tracks.length, 'track')} in ${counted(frames, 'frame')}.`;
    });
  }

  return new Hono()
    .get('/', (c) =>
      c.json(listClips(engine.project).map((clip) => ({ ...clip, name: basename(clip.path) }))),
    )
    .post('/', validate('json', z.object({ path: z.string() })), async (c) => {
      const { path } = await describeClip(c.req.valid('json').path);
      await engine.leaveSample();
      return c.json(startDetecting({ path, settings: null, faint: false }));
    })
    .get('/generations', (c) => c.json(generations))
    .get('/:id', idParam, (c) => {
      const { id } = c.req.valid('param');
      return c.json({
        detections: readClipResult(engine.project, id, 'detections'),
        tuning: readClipResult(engine.project, id, 'tuning'),
        study: readClipResult(engine.project, id, 'study'),
      });
    })
    .delete('/:id', idParam, (c) => {
      removeClip(engine.project, c.req.valid('param').id);
      return c.json({});
    })
    .post('/:id/detect', idParam, validate('json', detectBody.omit({ path: true })), (c) =>
      c.json(
        startDetecting({
          ...c.req.valid('json'),
          path: findClip(engine.project, c.req.valid('param').id).path,
        }),
      ),
    )
    .post(
      '/:id/frame',
      idParam,
      validate('json', z.object({ frame: z.int().min(0), settings })),
      async (c) => {
        const { frame, settings: chosen } = c.req.valid('json');
        const clip = findClip(engine.project, c.req.valid('param').id);
        if ((await describeClip(clip.path)).stamp !== clip.stamp)
          throw new InputError(`${clip.path} has changed. Detect in it again.`);
        const block = blockAround(clip, checked(chosen), frame, detectionsOf(clip.id).seconds);
        return c.body(await engine.previews.run(preview, { block, frame }));
      },
    )
    .post('/:id/tune', idParam, validate('json', tuneBody), (c) => {
      const { project } = engine;
      const { id, path } = findClip(project, c.req.valid('param').id);
      const { algorithm, boxes, ...trial } = c.req.valid('json');
      generations = [];
      const request: TuneRequest = {
        algorithm,
        stop: 'patience',
        onGeneration(soFar) {
          generations = soFar;
        },
      };
      const job = engine.jobs.start('video-tune', `Tune ${algorithm}`, async (work) => {
        const clip = await describeClip(path);
        const tuning = boxes
          ? await tuneOnBoxes(request, clip, await readBoxes(boxes), seed, work)
          : await tuneOnTrial(
              request,
              { ...PAPER_TRIAL, ...trial, background: clip, seed },
              'balanced',
              work,
            );
        saveClipResult(project, id, 'tuning', tuning);
        return describeTuning(tuning);
      });
      return c.json(job);
    })
    .post('/:id/study', idParam, validate('json', studyBody), (c) => {
      const { project } = engine;
      const { id, path } = findClip(project, c.req.valid('param').id);
      const { preset, ...chosen } = c.req.valid('json');
      const job = engine.jobs.start('video-study', `Study ${basename(path)}`, async (work) => {
        const design = {
          ...STUDY_PRESETS[preset],
          ...chosen,
          backgrounds: [await describeClip(path)],
          seed,
        };
        const study = await runStudy(
          { ...design, weighting: 'balanced', stop: 'patience' },
          join(project.folder, 'cache', 'studies'),
          work,
        );
        saveClipResult(project, id, 'study', study);
        return study.recommendation.text;
      });
      return c.json(job);
    })
    .get(
      '/:id/export',
      idParam,
      validate('query', z.object({ format: z.enum(['csv', 'mot', 'study']) })),
      (c) => {
        const { id } = c.req.valid('param');
        const { format } = c.req.valid('query');
        if (format !== 'study')
          return c.text((format === 'csv' ? detectionsCsv : detectionsMot)(detectionsOf(id)));
        const study = readClipResult(engine.project, id, 'study');
        if (!study) throw new InputError('This clip has no study yet.');
        return c.text(studyCsv(study));
      },
    );
}
