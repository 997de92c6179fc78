import { Hono } from 'hono';
import { z } from 'zod';
import { fingerprint } from '#main/formats/fingerprint';
import type { Engine } from '#main/project/engine';
import { recall } from '#main/project/remember';
import { idParam, validate } from '#main/project/validate';
import { UNOBSERVED, Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import { DEFAULT_RECIPE, legendOf, type MethodRun } from '#main/shared/classification/classification';
import { counted } from '#main/shared/wording';
import { readClassMap } from '#main/store/class-maps';
import { saveResult } from '#main/store/results';
import { readScene } from '#main/store/scenes';
import { readSetting, saveSetting } from '#main/store/settings';
import { classifyScene, compareMethods, groundOf, trainOnScene } from '../in-project/class-maps';
import { CLASS_MAP_EXPORTS, exportClassMap } from '../in-project/export-class-map';
import { recipe, variant } from '../settings';
import { describeClasses } from '../sources/classes';
import { describeCrossClassification } from '../sources/cross-classification';

const comparison = z.object({ recipe, variants: z.array(variant).min(1).max(60) });
const exported = z.object({ what: z.enum(CLASS_MAP_EXPORTS), path: z.string().min(1) });

export default function classificationRoutes(engine: Engine) {
  return new Hono()
    .get('/recipe', (c) => c.json(readSetting(engine.project, 'classification', DEFAULT_RECIPE)))
    .put('/recipe', validate('json', recipe), (c) => {
      saveSetting(engine.project, 'classification', c.req.valid('json'));
      return c.json({});
    })
    .post('/scenes/:id/preview', idParam, validate('json', recipe), async (c) => {
      const ground = groundOf(engine.project, c.req.valid('param').id);
      const wanted = c.req.valid('json');
      const { model, heldOut, ...found } = await trainOnScene(
        ground,
        wanted,
        new Work(engine.tasks, UNOBSERVED, c.req.raw.signal),
      );
      const mapping = { source: ground.source, finish: wanted.finish, output: 'labels' } as const;
      const tested =
        heldOut &&
        describeCrossClassification({
          labels: describeClasses({ ...mapping, model: heldOut.model }),
          regions: heldOut.regions,
          classNames: heldOut.accuracy.classNames,
          columns: heldOut.columns,
        });
      return c.json({
        ...found,
        method: model.method,
        classes: legendOf(model.classes),
        layer: await engine.layers.publish(describeClasses({ ...mapping, model })),
        test: heldOut && tested && { accuracy: heldOut.accuracy, layer: await engine.layers.publish(tested) },
        inputs: fingerprint([ground, wanted]),
      });
    })
    .post('/scenes/:id/run', idParam, validate('json', recipe), (c) => {
      const { id, name } = readScene(engine.project, c.req.valid('param').id);
      return c.json(
        engine.jobs.start('classify', `Classify ${name}`, async (work) => {
          const { areas, seconds } = await classifyScene(engine.project, id, c.req.valid('json'), work);
          return `Mapped ${counted(areas.length - 1, 'class', 'classes')} in ${seconds.toFixed(1)} s.`;
        }),
      );
    })
    .get('/scenes/:id/map', idParam, async (c) => {
      const stored = readClassMap(engine.project, c.req.valid('param').id);
      return c.json({
        map: stored?.isCurrent
          ? { ...stored.summary, layer: await engine.layers.publish(describeFile(stored.path)) }
          : null,
      });
    })
    .post('/scenes/:id/export', idParam, validate('json', exported), (c) => {
      const { what, path } = c.req.valid('json');
      return c.json(
        engine.jobs.start('export-classes', `Save the ${what}`, async (work) => {
          await exportClassMap(engine.project, c.req.valid('param').id, what, path, work);
          return `Wrote ${path}`;
        }),
      );
    })
    .get('/scenes/:id/comparison', idParam, (c) => {
      const sceneId = c.req.valid('param').id;
      return c.json(
        recall<MethodRun[]>(engine.project, {
          sceneId,
          kind: 'methods',
          inputs: groundOf(engine.project, sceneId),
        }) ?? [],
      );
    })
    .post('/scenes/:id/comparison', idParam, validate('json', comparison), (c) => {
      const { project } = engine;
      const sceneId = c.req.valid('param').id;
      const request = c.req.valid('json');
      const ground = groundOf(project, sceneId);
      return c.json(
        engine.jobs.start('compare-methods', 'Compare classifiers', async (work) => {
          const runs = await compareMethods(project, ground, request.recipe, request.variants, work);
          saveResult(project, { sceneId, kind: 'methods', inputs: fingerprint(ground) }, runs);
          return `Compared ${counted(runs.length, 'run')}.`;
        }),
      );
    });
}
