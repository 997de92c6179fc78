import { Hono } from 'hono';
import * as z from 'zod';
import type { Engine } from '#main/project/engine';
import { soundScene } from '#main/project/sound-scene';
import { changeOf, idParam, validate } from '#main/project/validate';
import { describeFile } from '#main/scenes/source-files';
import type { Recipe } from '#main/shared/classification/classification';
import { pathField } from '#main/shared/fields';
import { counted } from '#main/shared/wording';
import { readScene } from '#main/store/scenes';
import type { StoredSetting } from '#main/store/settings';
import { classifyScene, currentClassMap, recipeOfScene, savedModelPrint } from '../in-project/class-maps';
import { comparedMethods, compareMethods } from '../in-project/compare-methods';
import { CLASS_MAP_EXPORTS, exportClassMap } from '../in-project/export-class-map';
import { previewClasses } from '../in-project/preview';
import { methodVariants, recipeSettings } from '../settings';

const comparison = z.object({ recipe: recipeSettings, variants: methodVariants });
const exported = z.object({ what: z.enum(CLASS_MAP_EXPORTS), path: pathField });

export default function classificationRoutes(engine: Engine) {
  const recipeOf = (sceneId: number): StoredSetting<Recipe> => recipeOfScene(engine.project, sceneId);
  return new Hono()
    .get('/scenes/:id/recipe', idParam, (c) => c.json(recipeOf(c.req.valid('param').id).read(engine.project)))
    .get('/scenes/:id/saved-model', idParam, (c) =>
      c.json({ print: savedModelPrint(recipeOf(c.req.valid('param').id).read(engine.project)) }),
    )
    .put('/scenes/:id/recipe', idParam, changeOf(recipeSettings), (c) => {
      recipeOf(c.req.valid('param').id).change(engine.project, c.req.valid('json'));
      return c.json({});
    })
    .post('/scenes/:id/preview', idParam, validate('json', recipeSettings), async (c) => {
      const work = engine.preview('classes');
      return c.json(await previewClasses(engine, c.req.valid('param').id, c.req.valid('json'), work));
    })
    .post('/scenes/:id/run', idParam, validate('json', recipeSettings), (c) => {
      const { id, name } = readScene(engine.project, c.req.valid('param').id);
      return c.json(
        engine.jobs.start('classify', `Classify ${name}`, async (work) => {
          const { areas, seconds } = await classifyScene(engine.project, id, c.req.valid('json'), work);
          return `Mapped ${counted(areas.length - 1, 'class', 'classes')} in ${seconds.toFixed(1)} s.`;
        }),
      );
    })
    .get('/scenes/:id/map', idParam, async (c) => {
      const stored = currentClassMap(
        engine.project,
        await soundScene(engine.project, c.req.valid('param').id, engine.work),
      );
      return c.json({
        map: stored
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
    .get('/scenes/:id/comparison', idParam, async (c) =>
      c.json(await comparedMethods(engine.project, c.req.valid('param').id, engine.work)),
    )
    .post('/scenes/:id/comparison', idParam, validate('json', comparison), (c) => {
      const { recipe, variants } = c.req.valid('json');
      return c.json(
        engine.jobs.start('compare-methods', 'Evaluate classifiers', async (work) => {
          const runs = await compareMethods(engine.project, c.req.valid('param').id, recipe, variants, work);
          return `Evaluated ${counted(runs.length, 'run')}.`;
        }),
      );
    });
}
