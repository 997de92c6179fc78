import { existsSync } from 'node:fs';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '#main/project/engine';
import { withProjectFormulas } from '#main/project/scene-formulas';
import { idParam, sceneIds, userName, validate } from '#main/project/validate';
import { CANDIDATE_FORMATS, encodeCandidates } from '#main/report/candidate-tables';
import { describeFile } from '#main/scenes/source-files';
import {
  DETECTORS,
  type DetectorEvaluation,
  type DetectorMethod,
  LARGEST_WINDOW,
} from '#main/shared/detection/detection';
import { DEFAULT_SEED } from '#main/shared/random';
import { counted } from '#main/shared/wording';
import { countOpen, judgeCandidate, listCandidates } from '#main/store/candidates';
import { readScene } from '#main/store/scenes';
import { readSetting, saveSetting } from '#main/store/settings';
import { listTargets } from '#main/store/targets';
import { type DetectorVariant, evaluateDetectors } from '../evaluate-detectors';
import { detectInProject, scoresFile, settingsInScene, spectrumOfTarget } from '../in-project/search';
import { describeScores } from '../sources/scores';
import fit from '../tasks/fit';
import scoreRange from '../tasks/score-range';

const side = z
  .int()
  .min(1)
  .max(LARGEST_WINDOW)
  .refine((pixels) => pixels % 2 === 1, 'A window’s side must be odd.');
const MOST_WAVELENGTHS = 20_000;
const settings = z.object({
  method: z.enum(Object.keys(DETECTORS) as DetectorMethod[]),
  bands: z.array(userName).min(1).nullable(),
  size: z.object({ value: z.number().positive(), unit: z.enum(['m', 'px']) }).nullable(),
  windows: z
    .tuple([side, side])
    .refine(([inner, outer]) => inner < outer, 'The inner window must be the smaller.'),
  sought: z
    .union([
      z.object({ byBand: z.record(z.string(), z.number()) }),
      z.object({
        wavelengthsNm: z.array(z.number()).max(MOST_WAVELENGTHS),
        values: z.array(z.number().nullable()).max(MOST_WAVELENGTHS),
      }),
    ])
    .nullable(),
  advice: z.object({ modelId: z.int(), group: userName }).optional(),
});
const verdict = z.object({ verdict: z.enum(['open', 'confirmed', 'rejected']), className: userName });
const variants = z
  .array(z.object({ label: userName, settings }))
  .min(1)
  .max(12);

interface Evaluated {
  sceneCount: number;
  at: string;
  evaluations: DetectorEvaluation[];
}

export default function detectionRoutes(engine: Engine) {
  return new Hono()
    .post('/scenes/:id/scores', idParam, validate('json', settings), async (c) => {
      const { id } = c.req.valid('param');
      const source = withProjectFormulas(engine.project, readScene(engine.project, id).source);
      const own = await settingsInScene(engine.project, id, c.req.valid('json'), engine.previews);
      const { detector } = await engine.previews.run(fit, { source, settings: own });
      const scores = describeScores({ source, detector });
      const range = await engine.previews.run(scoreRange, { scores, level: detector.level });
      const kept = scoresFile(engine.project, source, own);
      const isKept = existsSync(kept);
      return c.json({
        layer: await engine.layers.publish(isKept ? describeFile(kept) : scores),
        isKept,
        bands: own.bands,
        range,
        warnings: detector.warnings,
      });
    })
    .get(
      '/scenes/:id/spectrum',
      idParam,
      validate('query', z.object({ target: z.coerce.number().int() })),
      async (c) =>
        c.json(
          await spectrumOfTarget(
            engine.project,
            c.req.valid('param').id,
            c.req.valid('query').target,
            engine.previews,
          ),
        ),
    )
    .post('/run', validate('json', z.object({ sceneIds, settings })), (c) => {
      const request = c.req.valid('json');
      return c.json(
        engine.jobs.start('detect', 'Find targets', (work) =>
          detectInProject(engine.project, request.sceneIds, request.settings, work),
        ),
      );
    })
    .post('/export', validate('json', z.object({ sceneIds, format: z.enum(CANDIDATE_FORMATS) })), (c) => {
      const { format, sceneIds: ids } = c.req.valid('json');
      const scenes = ids.map((id) => {
        const classes = new Map(
          listTargets(engine.project, id).map((target) => [target.id, target.className]),
        );
        const candidates = listCandidates(engine.project, id).map((candidate) => ({
          ...candidate,
          className: classes.get(candidate.targetId ?? -1),
        }));
        return { ...readScene(engine.project, id), candidates };
      });
      return c.body(new Uint8Array(encodeCandidates(scenes, format)));
    })
    .get('/open', (c) => c.json(countOpen(engine.project)))
    .get('/scenes/:id/candidates', idParam, (c) =>
      c.json(listCandidates(engine.project, c.req.valid('param').id)),
    )
    .put('/candidates/:id', idParam, validate('json', verdict), (c) => {
      const judged = c.req.valid('json');
      judgeCandidate(engine.project, c.req.valid('param').id, judged.verdict, judged.className);
      return c.json({});
    })
    .get('/evaluation', (c) =>
      c.json({ latest: readSetting<Evaluated | null>(engine.project, 'detectorEvaluation', null) }),
    )
    .post('/evaluation', validate('json', z.object({ sceneIds, variants })), (c) => {
      const { project } = engine;
      const request = c.req.valid('json');
      const scenes = request.sceneIds.map((id) => {
        const { source, site } = readScene(project, id);
        return { id, site, source: withProjectFormulas(project, source), targets: listTargets(project, id) };
      });
      const compared = request.variants.map(
        ({ label, settings: own }): DetectorVariant<(typeof scenes)[number]> => ({
          label,
          settingsFor: ({ id }, work) => settingsInScene(project, id, own, work),
        }),
      );
      return c.json(
        engine.jobs.start('evaluate-detectors', 'Compare detectors', async (work) => {
          const evaluations = await evaluateDetectors(scenes, compared, DEFAULT_SEED, work);
          saveSetting(project, 'detectorEvaluation', {
            sceneCount: scenes.length,
            at: new Date().toISOString(),
            evaluations,
          } satisfies Evaluated);
          return `Compared ${counted(evaluations.length, 'detector')}.`;
        }),
      );
    });
}
